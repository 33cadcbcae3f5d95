// What the page keeps between visits, besides corpora: models and runs.
import type { Activity, DeviceInfo, Scores } from './events.ts';
import type { Problem } from './problem.ts';
import type { Objective, Recipe } from './recipe.ts';

export interface ModelDetails {
  /** A downloaded model's name is its id. */
  name: string;
  /** `unfinished` was cut short while being stored. A download resumes from it. */
  origin: 'hub' | 'unfinished' | 'dropped' | 'run';
  baseUrl?: string;
  /** The run that made it. */
  run?: string;
  /** What its head does. Not recorded for a download. */
  objective?: Objective;
  /** Lets other runs reuse the finished stage that made it. */
  stageKey?: string;
  /** Milliseconds since 1970. */
  created?: number;
}

export interface StoredModel extends ModelDetails {
  key: string;
  bytes: number;
}

/** A recipe, with the stored things that it names. */
export interface RunPlan {
  name: string;
  recipe: Recipe;
  /** Left out when training from scratch. */
  modelKey?: string;
  /** One a stage. */
  corpusIds: string[];
}

export interface StageProgress {
  steps: number;
  /** One a finished step. */
  losses: number[];
  tokensPerSecond: number;
  secondsLeft: number;
  evaluations: { step: number; scores: Scores }[];
  /** The scores of the model that was kept. */
  dev?: Scores;
  test?: Scores;
}

export interface Run extends RunPlan {
  id: string;
  created: number;
  /** `interrupted` is a run that was left `running` by a reload, a crash or a fault. */
  status: 'running' | 'stopped' | 'interrupted' | 'finished';
  device?: DeviceInfo;
  /** The stages that have begun. */
  stages: StageProgress[];
  /** The one being trained. A continued run passes through the finished ones again. */
  stage: number;
  /** The keys of other runs' models that stand in for stages of this one. */
  borrowed?: string[];
  notices: Problem[];
  /** What goes on when it is not a training step. */
  activity?: { activity: Activity; done?: number; total?: number };
  /** A sentence of the corpus to try the model on. */
  example?: string;
}
