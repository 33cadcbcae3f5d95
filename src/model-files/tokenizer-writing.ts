import type { ModelFolder } from '../recipe/events.ts';
import {
  tokenSpellings,
  type SpecialTokens,
  type TokenizerDefinition,
} from '../tokenize/definition.ts';
import { WORD_START } from '../tokenize/unigram.ts';
import { CONTINUATION, LONGEST_WORD } from '../tokenize/word-piece.ts';
import { jsonFile } from './file-reading.ts';
import { specialTokenKeys } from './tokenizer-reading.ts';

type IdOf = (role: keyof SpecialTokens) => number;

function framing({ first, last }: SpecialTokens, idOf: IdOf, secondType: number): object {
  const special = (id: string, type_id: number): object => ({ SpecialToken: { id, type_id } });
  const single = [special(first, 0), { Sequence: { id: 'A', type_id: 0 } }, special(last, 0)];
  return {
    type: 'TemplateProcessing',
    single,
    pair: [...single, { Sequence: { id: 'B', type_id: secondType } }, special(last, secondType)],
    special_tokens: {
      [first]: { id: first, ids: [idOf('first')], tokens: [first] },
      [last]: { id: last, ids: [idOf('last')], tokens: [last] },
    },
  };
}

/** The same settings twice: the Rust library reads `pipeline`, Transformers reads `options`. */
function describe(
  definition: TokenizerDefinition,
  idOf: IdOf,
): { pipeline: object; options: object } {
  const { special } = definition;
  switch (definition.type) {
    case 'WordPiece': {
      const { vocabulary: vocab, lowercase, stripAccents, splitChinese } = definition;
      const strip_accents = stripAccents === lowercase ? null : stripAccents;
      return {
        pipeline: {
          normalizer: {
            type: 'BertNormalizer',
            clean_text: true,
            handle_chinese_chars: splitChinese,
            strip_accents,
            lowercase,
          },
          pre_tokenizer: { type: 'BertPreTokenizer' },
          post_processor: framing(special, idOf, 1),
          decoder: { type: 'WordPiece', prefix: CONTINUATION, cleanup: true },
          model: {
            type: 'WordPiece',
            unk_token: special.unknown,
            continuing_subword_prefix: CONTINUATION,
            max_input_chars_per_word: LONGEST_WORD,
            vocab,
          },
        },
        options: {
          tokenizer_class: 'BertTokenizer',
          do_lower_case: lowercase,
          strip_accents,
          tokenize_chinese_chars: splitChinese,
        },
      };
    }
    case 'BPE': {
      const { vocabulary: vocab, merges, prefixSpace: add_prefix_space } = definition;
      const byteLevel = { type: 'ByteLevel', add_prefix_space, trim_offsets: true };
      const [cls, sep] = (['first', 'last'] as const).map((role) => [special[role], idOf(role)]);
      return {
        pipeline: {
          normalizer: null,
          pre_tokenizer: byteLevel,
          post_processor: { ...byteLevel, type: 'RobertaProcessing', cls, sep },
          decoder: byteLevel,
          model: { type: 'BPE', vocab, merges: merges.map((pair) => pair.join(' ')) },
        },
        options: { tokenizer_class: 'RobertaTokenizer', add_prefix_space },
      };
    }
    case 'Unigram': {
      const { pieces: vocab, characterMap: precompiled_charsmap } = definition;
      const metaspace = { type: 'Metaspace', replacement: WORD_START, prepend_scheme: 'always' };
      return {
        pipeline: {
          normalizer: precompiled_charsmap ? { type: 'Precompiled', precompiled_charsmap } : null,
          pre_tokenizer: {
            type: 'Sequence',
            pretokenizers: [{ type: 'WhitespaceSplit' }, metaspace],
          },
          post_processor: framing(special, idOf, 0),
          decoder: metaspace,
          model: { type: 'Unigram', unk_id: idOf('unknown'), vocab },
        },
        options: { tokenizer_class: 'XLMRobertaTokenizer' },
      };
    }
  }
}

export function writeTokenizer(definition: TokenizerDefinition, maxLength: number): ModelFolder {
  const spellings = tokenSpellings(definition);
  const idOf: IdOf = (role) => spellings.indexOf(definition.special[role]);
  const roles = Object.keys(specialTokenKeys) as (keyof SpecialTokens)[];
  const added = new Map(definition.added.map((token) => [token.id, token]));
  for (const role of roles) {
    const id = idOf(role);
    added.set(id, {
      id,
      content: spellings[id],
      special: true,
      lstrip: added.get(id)?.lstrip ?? false,
    });
  }
  const added_tokens = [...added.values()]
    .sort((a, b) => a.id - b.id)
    .map((token) => ({ ...token, single_word: false, rstrip: false, normalized: !token.special }));
  const { pipeline, options } = describe(definition, idOf);
  const names = Object.fromEntries(
    roles.map((role) => [specialTokenKeys[role], definition.special[role]]),
  );
  return new Map([
    [
      'tokenizer.json',
      jsonFile({ version: '1.0', truncation: null, padding: null, added_tokens, ...pipeline }, 0),
    ],
    ['tokenizer_config.json', jsonFile({ ...options, ...names, model_max_length: maxLength })],
  ]);
}
