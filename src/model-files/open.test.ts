import { readdirSync } from 'node:fs';
import { describe, expect, test } from 'vitest';
import { modelShapes } from '../recipe/architecture.ts';
import { tokenSpellings } from '../tokenize/definition.ts';
import { families, trainingDefaults } from './families.ts';
import { jsonFile } from './file-reading.ts';
import { fitNerHead } from './ner-head.ts';
import { openModel } from './open.ts';
import { scratchModel } from './scratch.ts';
import {
  allTensors,
  editJson,
  REFERENCE_FIXTURES,
  refusal,
  renameTensors,
  tinyFolder,
} from './testing/folders.ts';
import { writeModel } from './write.ts';

const headOf = ({ tags }) => (tags ? { objective: 'ner', tags } : { objective: 'mlm' });
const configured = async (name, changes) =>
  editJson(await tinyFolder(name), 'config.json', changes);
const bare = (folder) =>
  renameTensors(folder, (name) => [name.replace(/^(\w*bert|\w*roberta|ernie|electra)\./, '')]);
const readJson = async (folder, file) => JSON.parse(await folder.get(file).text());

/** A tiny BERT with its tokenizer as an edited vocab.txt. */
async function withVocabulary(name, edit, options = {}) {
  const folder = await tinyFolder(name);
  const tokens = tokenSpellings((await openModel(folder)).tokenizerDefinition);
  folder.delete('tokenizer.json');
  return folder
    .set('vocab.txt', new Blob([edit(tokens)]))
    .set('tokenizer_config.json', jsonFile(options));
}

describe.each(readdirSync(REFERENCE_FIXTURES))('%s', (name) => {
  test("is written back with Transformers' own tensors and settings", async () => {
    const folder = await tinyFolder(name);
    const model = await openModel(folder);
    const written = await writeModel(model, headOf(model), model.weights);
    expect(model.notices).toEqual([]);
    expect(JSON.stringify((await openModel(written)).architecture)).toBe(
      JSON.stringify(model.architecture),
    );
    expect(await allTensors(written)).toEqual(await allTensors(folder));
    const { classifier_dropout, label2id, transformers_version, ...config } = await readJson(
      written,
      'config.json',
    );
    expect(await readJson(folder, 'config.json')).toMatchObject(config);
  });

  test('is known by its tensors when model_type is missing or wrong', async () => {
    const { family, architecture } = await openModel(await tinyFolder(name));
    for (const model_type of [undefined, 'bert', 'roberta']) {
      expect(await openModel(await configured(name, { model_type }))).toMatchObject({
        family,
        architecture,
      });
    }
    expect(await openModel(await bare(await tinyFolder(name)))).toMatchObject({
      family,
      architecture,
    });
  });
});

test('a bare Chinese RoBERTa is a BERT, and is written with its own padding id', async () => {
  const model = await openModel(
    await bare(await configured('bert-mlm', { model_type: 'roberta', pad_token_id: 1 })),
  );
  expect(model.architecture.firstPosition).toBe(0);
  const written = await writeModel(model, headOf(model), model.weights);
  expect(await readJson(written, 'config.json')).toMatchObject({
    model_type: 'bert',
    pad_token_id: 0,
  });
});

test('sizes that the config leaves out come from the tensors', async () => {
  const folder = await configured('ernie-mlm', {
    intermediate_size: undefined,
    use_task_id: undefined,
  });
  expect((await openModel(folder)).architecture).toMatchObject({
    intermediateSize: 20,
    taskTypes: 3,
  });
});

test.each([
  ['LF', (tokens) => tokens.join('\n') + '\n'],
  ['CRLF and a byte-order mark', (tokens) => '\ufeff' + tokens.join('\r\n')],
  ['trailing spaces and blank lines', (tokens) => tokens.join(' \n') + '\n\n \n'],
  ['ids after tabs', (tokens) => tokens.map((token, id) => `${token}\t${id}\n`).join('')],
])('a vocab.txt with %s gives the tokens of tokenizer.json', async (_, edit) => {
  const { tokenizerDefinition } = await openModel(await tinyFolder('bert-ner'));
  const model = await openModel(await withVocabulary('bert-ner', edit));
  expect(model.tokenizerDefinition).toEqual({ ...tokenizerDefinition, added: [] });
});

test('vocab.json and merges.txt give the tokens of tokenizer.json', async () => {
  const folder = await tinyFolder('roberta-ner');
  const { tokenizerDefinition } = await openModel(folder);
  const merges = tokenizerDefinition.merges.map((pair) => `${pair.join(' ')}\n`);
  folder.delete('tokenizer.json');
  folder.set('vocab.json', jsonFile(tokenizerDefinition.vocabulary));
  folder.set('merges.txt', new Blob(['#version: 0.2\n', ...merges]));
  expect((await openModel(folder)).tokenizerDefinition).toEqual({
    ...tokenizerDefinition,
    added: [],
  });
});

describe('a vocabulary without capitals', () => {
  const noCapitals = (tokens) =>
    tokens.map((token) => token.replace(/^[A-Z]/, '\u2028$&')).join('\n');

  test('turns lower-casing on, and both exported files say so', async () => {
    const model = await openModel(
      await withVocabulary('bert-mlm', noCapitals, { do_lower_case: false }),
    );
    expect(model.notices).toEqual([{ code: 'lower-casing' }]);
    expect(model.tokenizer.encode('The')).toEqual(model.tokenizer.encode('the'));
    const written = await writeModel(model, headOf(model), model.weights);
    expect((await readJson(written, 'tokenizer_config.json')).do_lower_case).toBe(true);
    expect((await readJson(written, 'tokenizer.json')).normalizer.lowercase).toBe(true);
  });

  test('is left alone under a trained head', async () => {
    const { tokenizer } = await openModel(
      await withVocabulary('bert-ner', noCapitals, { do_lower_case: false }),
    );
    expect([...tokenizer.encode('The').ids]).toEqual([tokenizer.special.unknown]);
  });
});

test.each([
  ['an untied MLM head', 'bert-mlm', { tie_word_embeddings: false }, 'cls.predictions.bias'],
  [
    'a text classifier',
    'bert-ner',
    { architectures: ['BertForSequenceClassification'] },
    'classifier.bias',
  ],
  ['a head without names', 'bert-ner', { id2label: undefined }, 'classifier.bias'],
])('%s is reported as unused', async (_, name, changes, tensor) => {
  const { weights, tags, notices } = await openModel(await configured(name, changes));
  expect([weights.has('mlm.bias'), weights.has('ner.bias'), tags]).toEqual([
    false,
    false,
    undefined,
  ]);
  expect(notices).toEqual([{ code: 'weights-unused', tensors: expect.arrayContaining([tensor]) }]);
});

const KEY = 'bert.encoder.layer.1.attention.self.key.weight';
const edited = async (edit) => {
  const folder = await tinyFolder('bert-ner');
  await edit(folder);
  return folder;
};
const renamed = (rename) => edited((folder) => renameTensors(folder, rename));

test.each([
  [
    'no config',
    () => edited((folder) => folder.delete('config.json')),
    { code: 'model-config-missing' },
  ],
  [
    'no tokenizer',
    () => edited((folder) => folder.delete('tokenizer.json')),
    { code: 'tokenizer-missing' },
  ],
  [
    'a cut config',
    () => edited((folder) => folder.set('config.json', new Blob(['{"a']))),
    { code: 'model-file-damaged', file: 'config.json' },
  ],
  [
    'a decoder',
    () => configured('bert-ner', { architectures: ['GPT2LMHeadModel'] }),
    { code: 'decoder-model' },
  ],
  ['a causal BERT', () => configured('bert-ner', { is_decoder: true }), { code: 'decoder-model' }],
  [
    'another family',
    () => renamed((name) => [name.replace('bert', 'deberta')]),
    { code: 'model-unsupported' },
  ],
  [
    'relative positions',
    () =>
      renamed((name) =>
        name === KEY ? [name, name.replace('key', 'distance_embedding')] : [name],
      ),
    { code: 'model-unsupported' },
  ],
  [
    'an unknown activation',
    () => configured('bert-ner', { hidden_act: 'silu' }),
    { code: 'model-unsupported' },
  ],
  [
    'an unknown normaliser',
    () => edited((folder) => editJson(folder, 'tokenizer.json', { normalizer: { type: 'NFKC' } })),
    { code: 'model-unsupported' },
  ],
  [
    'a missing weight',
    () => renamed((name) => (name === KEY ? [] : [name])),
    { code: 'weight-missing', tensors: [KEY] },
  ],
  [
    'a wrong size',
    () => configured('bert-ner', { intermediate_size: 21 }),
    { code: 'weight-shape', expected: [21, 24] },
  ],
  [
    'heads that do not divide',
    () => configured('bert-ner', { num_attention_heads: 5 }),
    { code: 'model-config-invalid', setting: 'num_attention_heads' },
  ],
  [
    'a billion layers',
    () => configured('bert-ner', { num_hidden_layers: 1e9 }),
    { code: 'model-config-invalid' },
  ],
  [
    'too many tokens',
    () => withVocabulary('bert-ner', (tokens) => [...tokens, 'more'].join('\n')),
    { code: 'vocabulary-misfit' },
  ],
  [
    'too few tokens',
    () => withVocabulary('bert-ner', (tokens) => tokens.slice(0, 50).join('\n')),
    { code: 'vocabulary-misfit', tokens: 50 },
  ],
  [
    'no mask token',
    () => withVocabulary('bert-ner', (tokens) => tokens.with(4, '?!').join('\n')),
    { code: 'special-token-missing', token: '[MASK]' },
  ],
])('%s is refused', async (_, make, problem) => {
  expect(await refusal(openModel(await make()))).toMatchObject(problem);
});

test('a trained head is kept, extended or replaced, by how its labels fit', async () => {
  const model = await openModel(await tinyFolder('bert-ner'));
  const trained = await model.weights.read('ner.weight');

  const kept = fitNerHead(model, ['ORG']);
  expect(kept).toMatchObject({ tags: model.tags, notice: { code: 'head-kept', added: [] } });
  expect(await kept.weights.read('ner.weight')).toEqual(trained);

  const extended = fitNerHead(model, ['DATE', 'ORG']);
  expect(extended.tags).toEqual([...model.tags, 'B-DATE', 'I-DATE']);
  expect([...(await extended.weights.read('ner.weight'))]).toEqual([
    ...trained,
    ...Array(48).fill(0),
  ]);
  expect(await extended.weights.read('ner.bias')).toHaveLength(7);

  const { tags, weights, notice } = fitNerHead(model, ['DATE']);
  expect([tags, notice.code]).toEqual([['O', 'B-DATE', 'I-DATE'], 'head-new']);
  expect([weights.has('ner.bias'), weights.has('embeddings.word')]).toEqual([false, true]);
});

test("ELECTRA's defaults are its makers'", () => {
  const defaults = (hiddenSize) => trainingDefaults(families.electra, { hiddenSize, layers: 12 });
  expect(defaults(256)).toMatchObject({ learningRate: 3e-4, layerDecay: 0.8 });
  expect(defaults(768)).toMatchObject({ learningRate: 1e-4, layerDecay: 0.8 });
});

test('a scratch model knows its corpus, and opens again with the same tokens', async () => {
  const text = 'café café naïve 临江𠮷 constructor';
  const model = await scratchModel([text]);
  const { ids } = model.tokenizer.encode(`${text} Unseen42`);
  expect(model.tokenizer.token(ids[0])).toBe('café');
  expect(ids).not.toContain(model.tokenizer.special.unknown);

  const head = { objective: 'mlm' };
  const shapes = modelShapes(model.architecture, head);
  const zeros = {
    has: () => true,
    read: async (name) => new Float32Array(shapes[name].reduce((a, b) => a * b)),
  };
  const reopened = await openModel(await writeModel(model, head, zeros));
  expect(reopened.tokenizer.encode(`${text} Unseen42`).ids).toEqual(ids);
  expect(reopened).toMatchObject({ architecture: model.architecture, defaults: model.defaults });
});
