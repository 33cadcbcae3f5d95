import { BPE, ByteLevelDecoder, ByteLevelPreTokenizer } from '@huggingface/tokenizers';
import type { BpeDefinition } from './definition.ts';
import type { Scheme } from './scheme.ts';

// GPT-2's pattern. JavaScript's own \s differs from Unicode's white space in U+0085 and U+FEFF.
const WORDS =
  /'(?:[stmd]|re|ve|ll)| ?\p{L}+| ?\p{N}+| ?[^\p{White_Space}\p{L}\p{N}]+|\p{White_Space}+(?!\P{White_Space})|\p{White_Space}+/gu;

/** Where each UTF-8 byte's character starts and ends. */
function byteOwners(word: string): { start: number; end: number }[] {
  const owners = [];
  for (let start = 0, end; start < word.length; start = end) {
    const code = word.codePointAt(start)!;
    const bytes = code < 0x80 ? 1 : code < 0x800 ? 2 : code < 0x10000 ? 3 : 4;
    end = start + (bytes === 4 ? 2 : 1);
    for (let byte = 0; byte < bytes; byte++) owners.push({ start, end });
  }
  return owners;
}

/** RoBERTa's byte-level BPE. Pieces of one character each get that whole character's offsets. */
export function bytePairScheme(definition: BpeDefinition, unknownId: number): Scheme {
  const { vocabulary, merges, prefixSpace } = definition;
  const model = new BPE({ type: 'BPE', vocab: vocabulary, merges, ignore_merges: false });
  const bytes = new ByteLevelPreTokenizer({ type: 'ByteLevel', use_regex: false });
  const decoder = new ByteLevelDecoder({ type: 'ByteLevel' });
  return {
    normalize: (character) => character,
    prefix: prefixSpace ? ' ' : undefined,
    words: WORDS,
    split(word) {
      const owners = byteOwners(word);
      let byte = 0;
      return model.bpe(bytes.pre_tokenize_text(word)[0]).map((token) => {
        let { start } = owners[byte];
        let { end } = owners[(byte += token.length) - 1];
        while (start < end && word[start] === ' ') start++;
        while (start < end && word[end - 1] === ' ') end--;
        return { id: Object.hasOwn(vocabulary, token) ? vocabulary[token] : unknownId, start, end };
      });
    },
    display: (spelling) => decoder.decode([spelling]).trim(),
  };
}
