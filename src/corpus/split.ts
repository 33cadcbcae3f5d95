import type { SplitName } from '../recipe/corpus.ts';
import type { Document, Splits } from '../recipe/document.ts';
import { shuffled } from '../recipe/random.ts';

const HELD_OUT_SHARE = 0.2;

const SPLIT_WORDS: [SplitName, RegExp][] = [
  ['train', /^(train(ing)?(set|data)?|训练集?)$/],
  ['dev', /^((dev|devel|development|val|valid|validation|eval)(set|data)?|testa|验证集?|开发集)$/],
  ['test', /^(test(b|ing)?(set|data)?|测试集?)$/],
];

/** Texts that differ only in case or spacing are duplicates. */
export const duplicateKey = (text: string): string => text.replace(/\s+/g, '').toLowerCase();

/** 6:2:2 unless sizes are given, with duplicates on one side. Each split keeps the corpus's order. */
export function splitDocuments(
  documents: Document[],
  seed: number,
  sizes?: Record<'dev' | 'test', number>,
): Splits {
  const groups = new Map<string, { size: number; split: SplitName }>();
  const groupOf = documents.map(({ text }) => {
    const key = duplicateKey(text);
    const group = groups.get(key) ?? { size: 0, split: 'train' };
    groups.set(key, group);
    group.size++;
    return group;
  });
  const wanted = Math.round(documents.length * HELD_OUT_SHARE);
  const room = { dev: wanted, test: wanted, ...sizes };
  // The first group stays in train, so that it is never empty.
  for (const group of shuffled(groups.values(), seed).slice(1)) {
    const split = (['dev', 'test'] as const).find((name) => room[name] >= group.size);
    if (split) room[(group.split = split)] -= group.size;
  }
  return partition(documents, (_, index) => groupOf[index].split);
}

function partition(
  documents: Document[],
  splitOf: (document: Document, index: number) => SplitName,
): Splits {
  const splits: Splits = { train: [], dev: [], test: [] };
  documents.forEach((document, index) => splits[splitOf(document, index)].push(document));
  return splits;
}

/**
 * Each file's split, by the last such word in its path; other files are training data.
 * Undefined unless that gives something to train on and something to hold out.
 */
export function splitsByName(names: string[]): Map<string, SplitName> | undefined {
  const paths = names.map((name) => name.split(/[\\/]/));
  const shared = paths[0]?.findIndex((part, depth) => paths.some((path) => path[depth] !== part));
  const splits = paths.map((path): SplitName => {
    const own = path
      .slice(shared)
      .join('/')
      .replace(/(?<=[a-z])(?=[A-Z][a-z])/g, ' ');
    const words = own.toLowerCase().match(/[a-z]+|训练|验证|测试|开发集/g) ?? [];
    const named = words.flatMap((word) => SPLIT_WORDS.filter(([, test]) => test.test(word)));
    return named.at(-1)?.[0] ?? 'train';
  });
  if (!splits.includes('train') || new Set(splits).size < 2) return;
  return new Map(names.map((name, index) => [name, splits[index]]));
}

/** The best epoch must never be chosen on the test set, so a missing dev set comes out of train. */
export function holdOutDev(splits: Splits, seed: number): Splits {
  if (splits.dev.length > 0) return splits;
  const dev = new Set(splitDocuments(splits.train, seed).dev);
  return { ...splits, train: splits.train.filter((document) => !dev.has(document)), dev: [...dev] };
}

/** The splits that the files' names give, or else automatic ones. */
export function splitCorpus(documents: Document[], seed: number): Splits {
  const named = splitsByName([...new Set(documents.map(({ file }) => file))]);
  if (!named) return splitDocuments(documents, seed);
  return holdOutDev(
    partition(documents, ({ file }) => named.get(file)!),
    seed,
  );
}
