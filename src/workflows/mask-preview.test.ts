import { expect, test } from 'vitest';
import { openModel } from '../model-files/open.ts';
import { tinyFolder } from '../model-files/testing/folders.ts';
import { previewMasks } from './mask-preview.ts';

const text = ' 青梧银行在临江市开设分行 🙂, the  tokenization ';
const spans = [{ start: 1, end: 5, label: 'ORG' }];

test.each(['bert-mlm', 'roberta-mlm', 'xlm-roberta-mlm'])(
  'with the tokenizer of %s, a preview is the text itself, with each fate in some draw',
  async (name) => {
    const { tokenizer } = await openModel(await tinyFolder(name));
    const fates = new Set();
    for (let draw = 0; draw < 600; draw++) {
      for (const masking of ['token', 'entity']) {
        const [pieces] = previewMasks(tokenizer, [{ text, spans }], { masking }, draw);
        expect(pieces.map((piece) => piece.text).join('')).toBe(text);
        fates.add(pieces.find((piece) => piece.text.trim() === '青梧银行')?.fate);
      }
    }
    expect(fates).toEqual(new Set([undefined, 'context', 'hidden', 'replaced', 'kept']));
  },
);
