// The settings that a stage leaves out, chosen for its model and the size of its corpus.
import type { Objective, Stage, StageSettings } from './recipe.ts';

export type Rates = Pick<StageSettings, 'learningRate' | 'layerDecay' | 'headRate'>;

/** A model's customary rates, and for NER a set that was measured together. */
export interface ModelRates extends Omit<Rates, 'headRate'> {
  ner?: Rates;
}

/** A small corpus is passed over often enough to make these steps, within `EPOCHS`. */
const LEAST_STEPS: Record<Objective, number> = { mlm: 100, ner: 300 };
const EPOCHS = { least: 3, most: 100 };
/** NER goes on gaining up to here. */
const AMPLE = { steps: 1000, mostEpochs: 30 };

function leastEpochs(objective: Objective, stepsPerEpoch: number): number {
  const enough = Math.ceil(LEAST_STEPS[objective] / stepsPerEpoch);
  return Math.min(Math.max(enough, EPOCHS.least), EPOCHS.most);
}

function defaultEpochs(objective: Objective, stepsPerEpoch: number): number {
  const ample = Math.min(Math.ceil(AMPLE.steps / stepsPerEpoch), AMPLE.mostEpochs);
  return Math.max(leastEpochs(objective, stepsPerEpoch), objective === 'ner' ? ample : 0);
}

export function stageSettings(
  stage: Stage,
  model: ModelRates,
  stepsPerEpoch: number,
): StageSettings {
  // A rate that the user gives means what it means in Transformers.
  const measured = stage.objective === 'ner' && !stage.learningRate ? model.ner : undefined;
  const rates = measured ?? { ...model, headRate: 1 };
  const epochs = stage.epochs ?? defaultEpochs(stage.objective, stepsPerEpoch);
  return {
    ...stage,
    epochs: stage.maxSteps ? Math.ceil(stage.maxSteps / stepsPerEpoch) : epochs,
    learningRate: stage.learningRate ?? rates.learningRate,
    layerDecay: stage.layerDecay ?? rates.layerDecay,
    headRate: stage.headRate ?? rates.headRate,
  };
}

/** What a checkpoint that records no settings was trained with. */
export const unrecordedSettings = (
  stage: Stage,
  model: ModelRates,
  stepsPerEpoch: number,
): Partial<Stage> => ({
  epochs: stage.epochs ?? leastEpochs(stage.objective, stepsPerEpoch),
  learningRate: stage.learningRate ?? model.learningRate,
});
