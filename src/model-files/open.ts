import {
  detectorShapes,
  elementCount,
  encoderShapes,
  headShapes,
  windowLength,
  type ParameterShapes,
  type Weights,
} from '../recipe/architecture.ts';
import type { ModelFolder } from '../recipe/events.ts';
import { refuse, type Problem } from '../recipe/problem.ts';
import { parseRecipe } from '../recipe/recipe.ts';
import type { TokenizerDefinition } from '../tokenize/definition.ts';
import { createTokenizer } from '../tokenize/tokenizer.ts';
import { readConfig, tagsOf, toArchitecture } from './config.ts';
import { tensorNames, trainingDefaults } from './families.ts';
import { carriedGenerator, pair } from './generator.ts';
import { identify, type Layout } from './identify.ts';
import type { Model } from './model.ts';
import { floatTypeOf, readTensor, type StoredTensor } from './stored-tensor.ts';
import { lacksCapitals, readTokenizer } from './tokenizer-reading.ts';
import { indexWeights } from './weight-files.ts';

export type { Model };

/** Some embedding tables have spare rows, but a vocabulary this much smaller is another model's. */
const LEAST_VOCABULARY_SHARE = 0.9;
const MOST_PADDING_ROWS = 512;
/** Counters that old checkpoints store beside their weights. */
const BUFFERS = /\.(position_ids|token_type_ids)$/;

/** Hands out a checkpoint's tensors to parameters, and remembers which are left. */
class Assignment {
  readonly parameters = new Map<string, StoredTensor[]>();

  constructor(
    private readonly layout: Layout,
    readonly left: Map<string, StoredTensor>,
  ) {}

  private names(parameter: string): string[] {
    return tensorNames(this.layout.family, parameter, this.layout.prefix);
  }

  missing(shapes: ParameterShapes): string[] {
    return Object.keys(shapes)
      .flatMap((parameter) => this.names(parameter))
      .filter((name) => !this.left.has(name));
  }

  take(shapes: ParameterShapes): void {
    for (const [parameter, [rows, ...rest]] of Object.entries(shapes)) {
      const names = this.names(parameter);
      const expected = [rows / names.length, ...rest];
      const tensors = names.map((name) => this.left.get(name)!);
      for (const tensor of tensors) {
        floatTypeOf(tensor);
        if (String(tensor.shape) !== String(expected)) {
          refuse({
            code: 'weight-shape',
            file: tensor.file,
            tensor: tensor.name,
            found: tensor.shape,
            expected,
          });
        }
      }
      for (const name of names) this.left.delete(name);
      this.parameters.set(parameter, tensors);
    }
  }

  takeIfWhole(shapes: ParameterShapes): boolean {
    const whole = this.missing(shapes).length === 0;
    if (whole) this.take(shapes);
    return whole;
  }
}

const lazyWeights = (parameters: Map<string, StoredTensor[]>): Weights => ({
  has: (name) => parameters.has(name),
  async read(name) {
    const tensors = parameters.get(name) ?? refuse({ code: 'weight-missing', tensors: [name] });
    if (tensors.length === 1) return readTensor(tensors[0]);
    const count = elementCount(tensors[0].shape);
    const stacked = new Float32Array(count * tensors.length);
    for (const [index, tensor] of tensors.entries())
      stacked.set(await readTensor(tensor), index * count);
    return stacked;
  },
});

/** Left-over weights inside a layer that runs mean that the layer computes something else. */
function refuseUnknownLayerParts(
  { family, prefix }: Layout,
  layers: number,
  unused: string[],
): void {
  const start = prefix + family.layerPrefix;
  const name = unused.find(
    (name) => name.startsWith(start) && parseInt(name.slice(start.length)) < layers,
  );
  if (name) refuse({ code: 'model-unsupported', feature: `layers with the weight ${name}` });
}

/** Without it, every word with a capital would be [UNK], as happens in bert-base-chinese. */
function lowerCased(definition: TokenizerDefinition): TokenizerDefinition | undefined {
  const needed =
    definition.type === 'WordPiece' &&
    !definition.lowercase &&
    lacksCapitals(definition.vocabulary);
  return needed ? { ...definition, lowercase: true, stripAccents: true } : undefined;
}

/** Positions past it were not fine-tuned. Another program's recipe.json says nothing of that. */
async function trainedLength(folder: ModelFolder): Promise<number | undefined> {
  const stages = folder
    .get('recipe.json')
    ?.text()
    .then((text) => parseRecipe(JSON.parse(text)).stages);
  return (await stages?.catch(() => undefined))?.at(-1)!.maxLength;
}

/** Checks a folder and indexes its weights, without reading them. */
export async function openModel(folder: ModelFolder): Promise<Model> {
  const config = await readConfig(folder);
  const tensors = await indexWeights(folder);
  const asSaved = await readTokenizer(folder);
  const layout = identify(config, tensors, asSaved.type);
  const { family } = layout;
  const architecture = toArchitecture(family, config, layout.measured);

  const assignment = new Assignment(layout, tensors);
  const encoder = encoderShapes(architecture);
  if (!assignment.takeIfWhole(encoder))
    refuse({ code: 'weight-missing', tensors: assignment.missing(encoder) });
  const hasMlm =
    config.tie_word_embeddings !== false &&
    assignment.takeIfWhole(headShapes(architecture, { objective: 'mlm' }));
  const tags = tagsOf(config);
  const hasNer =
    tags && assignment.takeIfWhole(headShapes(architecture, { objective: 'ner', tags }));
  const hasDetector = assignment.takeIfWhole(detectorShapes(architecture));
  const unused = [...assignment.left.keys()].filter(
    (name) => !BUFFERS.test(name) && !(hasMlm && name.startsWith(family.mlm.decoder)),
  );
  refuseUnknownLayerParts(layout, architecture.layers, unused);

  // A trained head expects the tokens that it was trained on.
  const changed = hasNer ? undefined : lowerCased(asSaved);
  const tokenizerDefinition = changed ?? asSaved;
  const tokenizer = createTokenizer(tokenizerDefinition);
  const rows = architecture.vocabularySize;
  if (tokenizer.size > rows || tokenizer.size < rows * LEAST_VOCABULARY_SHARE) {
    refuse({ code: 'vocabulary-misfit', tokens: tokenizer.size, rows });
  }

  const notices: Problem[] = [];
  if (changed) notices.push({ code: 'lower-casing' });
  if (rows - tokenizer.size > MOST_PADDING_ROWS)
    notices.push({ code: 'vocabulary-small', tokens: tokenizer.size, rows });
  if (unused.length > 0) notices.push({ code: 'weights-unused', tensors: unused });
  const length = await trainedLength(folder);
  const model = {
    family,
    architecture,
    tokenizer,
    tokenizerDefinition,
    weights: lazyWeights(assignment.parameters),
    tags: hasNer ? tags : undefined,
    maxLength: windowLength(architecture, length),
    trainedHere: length !== undefined,
    notices,
    defaults: trainingDefaults(family, architecture),
  };
  const generator = hasDetector && carriedGenerator(folder);
  return generator ? pair(model, await openModel(generator)) : model;
}
