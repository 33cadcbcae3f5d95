// Works out a stage before any GPU is used: its windows, steps, parameters and cost.
import { flopsPerToken, tokenLimit, trainingBytes } from '../encoder/cost.ts';
import { parameterSpecs } from '../encoder/parameters.ts';
import type { Framing, Window } from '../evaluate/examples.ts';
import { MASKED_SHARE } from '../evaluate/masking.ts';
import type { Model } from '../model-files/model.ts';
import type { ParameterSpec } from '../ops/ops.ts';
import { windowLength, type Architecture } from '../recipe/architecture.ts';
import type { Document, Splits } from '../recipe/document.ts';
import type { Estimate } from '../recipe/events.ts';
import { refuse, type Problem } from '../recipe/problem.ts';
import type { Stage, StageSettings } from '../recipe/recipe.ts';
import { stageSettings } from '../recipe/settings.ts';
import { batchOrder } from './schedule.ts';
import { TASKS, type Task } from './task.ts';
import { UsedRows } from './used-rows.ts';

export interface Plan {
  model: Model;
  splits: Splits;
  framing: Framing;
  task: Task;
  /** As it was asked for, and with what it left out filled in. */
  stage: Stage;
  settings: StageSettings;
  seed: number;
  windows: Window[];
  /** For each window, its document's place in the training split. */
  documentOf: number[];
  steps: number;
  stepsPerEpoch: number;
  /** In NER. The architecture and parameters below have only these rows of the word table. */
  usedRows?: UsedRows;
  architecture: Architecture;
  specs: ParameterSpec[];
  /** Tokens in a micro-batch: enough for any batch if memory allows, and at least for one window. */
  capacity: { wanted: number; least: number };
  notices: Problem[];
}

/** How many documents are tokenized between reports of progress. */
const DOCUMENTS_PER_REPORT = 5000;

export const tokenCount = (windows: Window[]): number =>
  windows.reduce((sum, { ids }) => sum + ids.length, 0);

/** `share` is how much of the real corpus `splits` is, when it is a sample taken for an estimate. */
export function* planStage(
  model: Model,
  stage: Stage,
  splits: Splits,
  seed: number,
  share = 1,
): Generator<{ done: number; total: number }, Plan> {
  const { frozenLayers, batchSize, objective } = stage;
  const { layers, embeddingSize } = model.architecture;
  if (frozenLayers > layers) refuse({ code: 'too-many-frozen', frozen: frozenLayers, layers });
  const { tokenizer } = model;
  const framing = {
    tokenizer,
    maxLength: windowLength(model.architecture, stage.maxLength),
  };
  const task = TASKS[objective](model, framing, splits, stage);

  const windows: Window[] = [];
  const documentOf: number[] = [];
  let withoutTokens = 0;
  for (const [done, document] of splits.train.entries()) {
    if (done % DOCUMENTS_PER_REPORT === 0) yield { done, total: splits.train.length };
    const own = task.windowsOf(document);
    if (own.length === 0) withoutTokens++;
    for (const window of own) {
      windows.push(window);
      documentOf.push(done);
    }
  }
  if (windows.length === 0) refuse({ code: 'nothing-to-train' });
  const notices = task.notices();
  if (withoutTokens > 0) notices.push({ code: 'texts-without-tokens', documents: withoutTokens });

  const heldOut = [...splits.dev, ...splits.test].map(
    ({ text }: Document) => tokenizer.encode(text).ids,
  );
  const trained = windows.map(({ ids }) => ids);
  const usedRows =
    objective === 'ner' ? new UsedRows([...trained, ...heldOut], embeddingSize) : undefined;
  const architecture = {
    ...model.architecture,
    ...(usedRows && { vocabularySize: usedRows.count }),
  };

  const stepsPerEpoch = Math.ceil(windows.length / share / batchSize);
  const longest = [...trained, ...heldOut].reduce((most, ids) => Math.max(most, ids.length + 2), 0);
  const least = Math.min(longest, framing.maxLength);
  // A batch of a later epoch that is larger than any of the first's just runs in two parts.
  const batchAt = batchOrder(windows, batchSize, seed);
  let largest = 0;
  for (let step = 0; step * batchSize < windows.length; step++)
    largest = Math.max(largest, tokenCount(batchAt(step)));
  const wanted = Math.max(
    least,
    Math.min(largest, tokenLimit(architecture, layers - frozenLayers)),
  );

  const data = { splits, framing, task, windows, documentOf, stepsPerEpoch, notices };
  return withSettings(
    { ...data, model, stage, seed, usedRows, architecture, capacity: { wanted, least } },
    {},
  );
}

/** The plan with these settings in place of the stage's own. */
export function withSettings(
  plan: Omit<Plan, 'settings' | 'steps' | 'specs'>,
  changes: Partial<Stage>,
): Plan {
  const { model, stage, stepsPerEpoch, architecture, task } = plan;
  const settings = stageSettings({ ...stage, ...changes }, model.defaults, stepsPerEpoch);
  const steps = settings.maxSteps ?? settings.epochs * stepsPerEpoch;
  return { ...plan, settings, steps, specs: parameterSpecs(architecture, task.head, settings) };
}

/** In epochs of training. Scoring is a forward pass: a third of training on the same text. */
export function scoringCost({ splits }: Plan): { eachEpoch: number; atEnd: number } {
  const [dev, test] = [splits.dev, splits.test].map(
    ({ length }) => length / splits.train.length / 3,
  );
  // However short the run, both are scored at its end.
  return { eachEpoch: dev, atEnd: dev + test };
}

export const hasBudget = ({ settings }: Plan): boolean => !!settings.minutes && !settings.maxSteps;

/** Of a budget, what goes to steps even if scoring would take it all. */
const LEAST_SHARE = 0.5;

/** The three times are in one unit. `other` is what is spent besides steps. */
export const stepsWithin = (budget: number, step: number, other: number): number =>
  Math.max(1, Math.floor(Math.max(budget - other, LEAST_SHARE * budget) / step));

/** However fast the GPU, the host takes about this long to record a layer's dispatches. */
const HOST_SECONDS_PER_LAYER = 0.001;

export function estimate(plan: Plan, flopsPerSecond: number): Estimate {
  const { architecture, settings, windows } = plan;
  const { objective, frozenLayers, batchSize } = settings;
  const meanLength = tokenCount(windows) / windows.length;
  const targetShare = objective === 'mlm' ? MASKED_SHARE : 0;
  const stepFlops =
    Math.min(batchSize, windows.length) *
    meanLength *
    flopsPerToken(architecture, { windowLength: meanLength, frozenLayers, targetShare });
  const { eachEpoch, atEnd } = scoringCost(plan);
  const bare = Math.max(stepFlops / flopsPerSecond, HOST_SECONDS_PER_LAYER * architecture.layers);
  const [stepSeconds, endSeconds] = [bare * (1 + eachEpoch), bare * plan.stepsPerEpoch * atEnd];
  const seconds = hasBudget(plan) ? 60 * settings.minutes! : plan.steps * stepSeconds + endSeconds;
  const steps = hasBudget(plan) ? stepsWithin(seconds, stepSeconds, endSeconds) : plan.steps;
  const trainedLayers = architecture.layers - frozenLayers;
  const gpuBytes = trainingBytes(
    architecture,
    objective,
    plan.specs,
    trainedLayers,
    plan.capacity.wanted,
  );
  return { settings, steps, seconds, gpuBytes };
}
