import { WordPiece } from '@huggingface/tokenizers';
import type { WordPieceDefinition } from './definition.ts';
import type { Scheme } from './scheme.ts';

export const CONTINUATION = '##';
export const LONGEST_WORD = 100;

// The ranges of the Rust library's BertNormalizer.
const CHINESE =
  '\\u{3400}-\\u{4dbf}\\u{4e00}-\\u{9fff}\\u{f900}-\\u{faff}\\u{20000}-\\u{2a6df}' +
  '\\u{2a700}-\\u{2b81f}\\u{2b920}-\\u{2ceaf}\\u{2f800}-\\u{2fa1f}';
const PUNCTUATION = '\\p{P}!-\\/:-@\\[-`\\{-~';
const INVISIBLE = /(?![\t\n\r])[\p{Cc}\p{Cf}\p{Co}\p{Cs}\ufffd]/u;

export function wordPieceScheme(definition: WordPieceDefinition, unknown: string): Scheme {
  const { vocabulary, lowercase, stripAccents, splitChinese } = definition;
  const model = new WordPiece({
    type: 'WordPiece',
    vocab: vocabulary,
    unk_token: unknown,
    continuing_subword_prefix: CONTINUATION,
    max_input_chars_per_word: LONGEST_WORD,
  });
  const alone = PUNCTUATION + (splitChinese ? CHINESE : '');
  return {
    normalize(character) {
      if (INVISIBLE.test(character)) return '';
      const bare = stripAccents ? character.normalize('NFD').replace(/\p{Mn}/gu, '') : character;
      return lowercase ? bare.toLowerCase() : bare;
    },
    words: new RegExp(`[${alone}]|[^\\s${alone}]+`, 'gu'),
    split(word) {
      let end = 0;
      return model.encode([word]).map((token) => {
        const start = end;
        const length = token.length - (start > 0 ? CONTINUATION.length : 0);
        end = token === unknown ? word.length : start + length;
        return { id: vocabulary[token], start, end };
      });
    },
    display: (spelling) => spelling,
  };
}
