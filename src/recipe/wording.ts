import type { Activity, DeviceInfo } from './events.ts';
import type { Run } from './library.ts';
import type { Objective } from './recipe.ts';

export const objectiveNames: Record<Objective, string> = {
  mlm: 'Adaptation (MLM)',
  ner: 'Entities (NER)',
};

export const statusNames: Record<Run['status'], string> = {
  running: 'Training',
  stopped: 'Paused',
  interrupted: 'Interrupted',
  finished: 'Finished',
};

export const activityNames: Record<Activity, string> = {
  tuning: 'Finding the fastest kernels for this GPU',
  tokenizing: 'Tokenizing the text',
  loading: 'Loading the model',
  'warming-head': 'Warming up the MLM head',
  evaluating: 'Scoring on held-out text',
  saving: 'Saving',
  selecting: 'Choosing the text to adapt on',
  pacing: 'Measuring how many steps fit in the time',
};

export const deviceName = ({ name, gpu }: DeviceInfo): string =>
  gpu === 'software' ? `${name} (software GPU)` : name;
