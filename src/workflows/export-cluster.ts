// A recipe as a folder that stock Transformers and Accelerate can train from.
import { finish } from '../corpus/work.ts';
import { labelsOf } from '../evaluate/entities.ts';
import { toWindows, type Framing } from '../evaluate/examples.ts';
import { maskableWindows, unitsOf } from '../evaluate/masking.ts';
import { jsonFile } from '../model-files/file-reading.ts';
import { fitNerHead } from '../model-files/ner-head.ts';
import { openModel } from '../model-files/open.ts';
import { writeModel } from '../model-files/write.ts';
import { windowLength, type Head } from '../recipe/architecture.ts';
import type { Document, Splits } from '../recipe/document.ts';
import type { ModelFolder } from '../recipe/events.ts';
import type { Recipe } from '../recipe/recipe.ts';
import { stageSettings } from '../recipe/settings.ts';
import { spansToTags } from '../tokenize/tags.ts';
import { Segmenter } from '../tokenize/segmenter.ts';
import { createJoiner, type Joiner } from '../tokenize/units.ts';
import script from './export-cluster.py?raw';
import { prepareStages } from './run-splits.ts';

/** A document's windows as Transformers' collators take them. */
function rowsOf({ text, spans }: Document, framing: Framing, head: Head, join: Joiner): object[] {
  if (head.objective === 'mlm') {
    return maskableWindows(framing, text, (tokens) => join(tokens, { text, spans })).map(
      (window) => ({ input_ids: [...window.ids], units: window.joined && unitsOf(window) }),
    );
  }
  const tokens = framing.tokenizer.encode(text);
  const windows = toWindows(framing, tokens.ids, spansToTags(tokens, spans, head.tags).tagIds);
  return windows.map(({ ids, labels }) => ({ input_ids: [...ids], labels: [...labels] }));
}

/** The recipe's stages start from the model in `folder`. `given` has one entry a stage. */
export async function exportForCluster(
  folder: ModelFolder,
  recipe: Recipe,
  given: Splits[],
): Promise<ModelFolder> {
  const model = await openModel(folder);
  const splits = (await finish(prepareStages(recipe, given))).map((stage) => stage.splits);
  const labelled = splits.filter((_, stage) => recipe.stages[stage].objective === 'ner');
  const { tags, weights } = fitNerHead(model, labelsOf(labelled.flatMap(Object.values).flat()));

  const files: ModelFolder = new Map([
    ['train.py', new Blob([script])],
    ['data/tags.json', jsonFile(tags)],
  ]);
  const stages = recipe.stages.map((stage, index) => {
    const maxLength = windowLength(model.architecture, stage.maxLength);
    const framing = { tokenizer: model.tokenizer, maxLength };
    const head = { objective: stage.objective, tags };
    const join = createJoiner(stage, new Segmenter());
    const [trainingWindows] = (['train', 'dev', 'test'] as const).map((split) => {
      const lines = splits[index][split].flatMap((document) =>
        rowsOf(document, framing, head, join).map((row) => `${JSON.stringify(row)}\n`),
      );
      files.set(`data/${index + 1}-${split}.jsonl`, new Blob(lines));
      return lines.length;
    });
    return stageSettings(stage, model.defaults, Math.ceil(trainingWindows / stage.batchSize));
  });
  const start = await writeModel(model, { objective: stages[0].objective, tags }, weights);
  for (const [name, blob] of start) files.set(`model/${name}`, blob);
  return files.set(
    'recipe.json',
    jsonFile({ ...recipe, model: { source: 'folder', path: 'model' }, stages }),
  );
}
