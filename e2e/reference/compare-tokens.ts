// Compares Tagsmith's tokens with those that rust_tokens.py prints, and times the tokenizer.
import { createInterface } from 'node:readline';
import { readTokenizer } from '../../src/model-files/tokenizer-reading.ts';
import { readFolder } from '../../src/model-files/testing/folders.ts';
import { createTokenizer } from '../../src/tokenize/tokenizer.ts';

const tokenizer = createTokenizer(await readTokenizer(await readFolder(process.argv[2])));
const texts: string[] = [];
let different = 0;
for await (const line of createInterface({ input: process.stdin })) {
  const expected = JSON.parse(line);
  const tokens = tokenizer.encode(expected.text);
  texts.push(expected.text);
  const wrong = (['ids', 'starts', 'ends'] as const).find(
    (key) => String(tokens[key]) !== String(expected[key]),
  );
  if (wrong && ++different <= 10) console.log(wrong, JSON.stringify(expected.text.slice(0, 200)));
}

const cold = createTokenizer(await readTokenizer(await readFolder(process.argv[2])));
const before = process.cpuUsage();
for (const text of texts) cold.encode(text);
const { user, system } = process.cpuUsage(before);
const speed = Buffer.byteLength(texts.join('')) / (user + system);
console.log(`${different} of ${texts.length} lines differ; ${speed.toFixed(1)} MB a CPU second`);
process.exitCode = different > 0 || texts.length === 0 ? 1 : 0;
