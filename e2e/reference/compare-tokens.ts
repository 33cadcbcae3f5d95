// Compares Tagsmith's tokens with those that rust_tokens.py prints.
import { createInterface } from 'node:readline';
import { readTokenizer } from '../../src/model-files/tokenizer-reading.ts';
import { readFolder } from '../../src/model-files/testing/folders.ts';
import { createTokenizer } from '../../src/tokenize/tokenizer.ts';

const tokenizer = createTokenizer(await readTokenizer(await readFolder(process.argv[2])));
let lines = 0;
let different = 0;
for await (const line of createInterface({ input: process.stdin })) {
  const expected = JSON.parse(line);
  const tokens = tokenizer.encode(expected.text);
  lines++;
  const wrong = (['ids', 'starts', 'ends'] as const).find(
    (key) => String(tokens[key]) !== String(expected[key]),
  );
  if (wrong && ++different <= 10) console.log(wrong, JSON.stringify(expected.text.slice(0, 200)));
}

console.log(`${different} of ${lines} lines differ`);
process.exitCode = different > 0 || lines === 0 ? 1 : 0;
