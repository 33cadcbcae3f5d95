// As in Transformers 5, the files give a vocabulary and a few options to one of three pipelines,
// and tokenizer_config.json overrules tokenizer.json.
import * as v from 'valibot';
import type { ModelFolder } from '../recipe/events.ts';
import { refuse } from '../recipe/problem.ts';
import {
  BERT_SPECIAL_TOKENS,
  ROBERTA_SPECIAL_TOKENS,
  tokenSpellings,
  type AddedToken,
  type SchemeDefinition,
  type SpecialTokens,
  type TokenizerDefinition,
} from '../tokenize/definition.ts';
import { readJson, readText } from './file-reading.ts';

/** A folder needs one of these, and merges.txt beside the last. */
export const VOCABULARY_FILES = ['tokenizer.json', 'vocab.txt', 'vocab.json'];
export const TOKENIZER_OPTION_FILES = ['tokenizer_config.json', 'added_tokens.json'];

export const specialTokenKeys = {
  first: 'cls_token',
  last: 'sep_token',
  mask: 'mask_token',
  unknown: 'unk_token',
  padding: 'pad_token',
} as const;

const flag = v.nullish(v.boolean());
const tokenId = v.pipe(v.number(), v.integer(), v.minValue(0), v.maxValue(2 ** 22));
// Not v.record, which leaves out the words "constructor" and "prototype".
const vocabularySchema = v.custom<Record<string, number>>(
  (input) => input instanceof Object && Object.values(input).every((id) => v.is(tokenId, id)),
  'expected tokens with their ids',
);
const addedEntries = {
  content: v.string(),
  special: v.optional(v.boolean(), false),
  lstrip: v.optional(v.boolean(), false),
};
const spelling = v.nullish(
  v.union([
    v.string(),
    v.pipe(
      v.object({ content: v.string() }),
      v.transform(({ content }) => content),
    ),
  ]),
);

const optionsSchema = v.object({
  do_lower_case: flag,
  strip_accents: flag,
  tokenize_chinese_chars: flag,
  add_prefix_space: flag,
  added_tokens_decoder: v.optional(
    v.record(v.pipe(v.string(), v.regex(/^\d{1,6}$/)), v.object(addedEntries)),
  ),
  ...v.entriesFromList(Object.values(specialTokenKeys), spelling),
});

const stepEntries = {
  type: v.string(),
  lowercase: flag,
  strip_accents: flag,
  handle_chinese_chars: flag,
  add_prefix_space: flag,
  precompiled_charsmap: v.nullish(v.pipe(v.string(), v.base64())),
};
const steps = v.optional(v.array(v.object(stepEntries)));
const stageSchema = v.nullish(
  v.object({ ...stepEntries, normalizers: steps, pretokenizers: steps }),
);
type Step = NonNullable<v.InferOutput<typeof steps>>[number];

const toMerge = (line: string): [string, string] => line.split(' ') as [string, string];

const tokenizerSchema = v.object({
  added_tokens: v.optional(v.array(v.object({ id: tokenId, ...addedEntries })), []),
  normalizer: stageSchema,
  pre_tokenizer: stageSchema,
  model: v.object({
    vocab: v.union([v.array(v.tuple([v.string(), v.number()])), vocabularySchema]),
    merges: v.optional(
      v.array(
        v.union([v.pipe(v.string(), v.transform(toMerge)), v.tuple([v.string(), v.string()])]),
      ),
    ),
  }),
});
type TokenizerFile = v.InferOutput<typeof tokenizerSchema>;

/** The steps that each pipeline stands for. Any other would change the tokens. */
const knownSteps = {
  WordPiece: ['BertNormalizer', 'BertPreTokenizer'],
  BPE: ['ByteLevel'],
  Unigram: ['Precompiled', 'Replace', 'Strip', 'WhitespaceSplit', 'Metaspace'],
};

/** Only ASCII counts as blank: U+2028 is a token in the Chinese vocabulary. */
function lines(text: string): string[] {
  const all = text.split(/\r\n?|\n/).map((line) => line.replace(/(?<! ) +$/, ''));
  return all.slice(0, all.findLastIndex(Boolean) + 1);
}

/** Baidu's vocabularies follow each token with a tab and its id. */
const parseVocabulary = (text: string): Record<string, number> =>
  Object.fromEntries(lines(text).map((line, id) => [line.replace(/\t\d+$/, ''), id]));

const parseMerges = (text: string): [string, string][] =>
  lines(text)
    .filter((line) => line && !line.startsWith('#version'))
    .map(toMerge);

async function readTokenizerFile(folder: ModelFolder): Promise<TokenizerFile> {
  const whole = await readJson(folder, 'tokenizer.json', tokenizerSchema);
  if (whole) return whole;
  const vocab = await readText(folder, 'vocab.txt', parseVocabulary);
  if (vocab) return { added_tokens: [], model: { vocab } };
  const missing = (): never => refuse({ code: 'tokenizer-missing' });
  const model = {
    vocab: (await readJson(folder, 'vocab.json', vocabularySchema)) ?? missing(),
    merges: (await readText(folder, 'merges.txt', parseMerges)) ?? missing(),
  };
  return { added_tokens: [], model };
}

export const lacksCapitals = (vocabulary: Record<string, number>): boolean =>
  'a' in vocabulary && !('A' in vocabulary);

function toScheme(
  { vocab, merges }: TokenizerFile['model'],
  pipeline: Step[],
  options: v.InferOutput<typeof optionsSchema>,
): SchemeDefinition {
  const step = (type: string): Step | undefined => pipeline.find((step) => step.type === type);
  if (Array.isArray(vocab)) {
    return {
      type: 'Unigram',
      pieces: vocab,
      characterMap: step('Precompiled')?.precompiled_charsmap ?? undefined,
    };
  }
  if (merges) {
    const prefixSpace = options.add_prefix_space ?? step('ByteLevel')?.add_prefix_space ?? false;
    return { type: 'BPE', vocabulary: vocab, merges, prefixSpace };
  }
  const normalizer = step('BertNormalizer');
  const lowercase = options.do_lower_case ?? normalizer?.lowercase ?? lacksCapitals(vocab);
  return {
    type: 'WordPiece',
    vocabulary: vocab,
    lowercase,
    stripAccents: options.strip_accents ?? normalizer?.strip_accents ?? lowercase,
    splitChinese: options.tokenize_chinese_chars ?? normalizer?.handle_chinese_chars ?? true,
  };
}

export async function readTokenizer(folder: ModelFolder): Promise<TokenizerDefinition> {
  const file = await readTokenizerFile(folder);
  const options = (await readJson(folder, 'tokenizer_config.json', optionsSchema)) ?? {};
  const pipeline = [file.normalizer, file.pre_tokenizer].flatMap(
    (stage) => stage?.normalizers ?? stage?.pretokenizers ?? stage ?? [],
  );
  const scheme = toScheme(file.model, pipeline, options);
  const unknownStep = pipeline.find(({ type }) => !knownSteps[scheme.type].includes(type));
  if (unknownStep) {
    const feature = `a ${scheme.type} tokenizer with the step ${unknownStep.type}`;
    refuse({ code: 'model-unsupported', file: 'tokenizer.json', feature });
  }

  const special = {
    ...(scheme.type === 'WordPiece' ? BERT_SPECIAL_TOKENS : ROBERTA_SPECIAL_TOKENS),
  };
  for (const role of Object.keys(special) as (keyof SpecialTokens)[]) {
    special[role] = options[specialTokenKeys[role]] ?? special[role];
  }
  const loose = (await readJson(folder, 'added_tokens.json', vocabularySchema)) ?? {};
  const added: AddedToken[] = [
    ...Object.entries(loose).map(([content, id]) => ({
      id,
      content,
      special: false,
      lstrip: false,
    })),
    ...Object.entries(options.added_tokens_decoder ?? {}).map(([id, token]) => ({
      id: Number(id),
      ...token,
    })),
    ...file.added_tokens,
  ];
  const definition = {
    ...scheme,
    special,
    added: [...new Map(added.map((token) => [token.id, token])).values()],
  };

  const spellings = tokenSpellings(definition);
  const token = Object.values(special).find((token) => !spellings.includes(token));
  if (token !== undefined) refuse({ code: 'special-token-missing', token });
  return definition;
}
