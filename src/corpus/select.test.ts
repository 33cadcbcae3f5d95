import { expect, test } from 'vitest';
import { randomStream } from '../recipe/random.ts';
import { commonTerms, termOverlap } from './common-terms.ts';
import { nearestTexts } from './nearest.ts';
import { selectTexts } from './select.ts';
import { finish } from './work.ts';

const items = (texts) => texts.map((text) => ({ text }));
const select = async (task, domain, method, k, seed = 1) => {
  const { picked, report } = await finish(
    selectTexts(items(task), items(domain), { method, k }, seed),
  );
  return { report, texts: picked.map(({ text }) => text) };
};

const random = randomStream(3);
const sentences = (count, vocabulary) =>
  Array.from({ length: count }, () =>
    Array.from({ length: 4 + 8 * random() }, () => `w${Math.floor(vocabulary ** random())}`).join(
      ' ',
    ),
  );

test('the search agrees with the cosine of every pair', async () => {
  const [task, domain] = [sentences(8, 300), sentences(400, 300)];
  const bags = domain.map((text) => new Set(text.split(' ')));
  const weight = (word) =>
    (Math.log(401 / (1 + bags.filter((bag) => bag.has(word)).length)) + 1) ** 2;
  const sum = (words, of = weight) => words.reduce((total, word) => total + of(word), 0);
  const boosted = (word) =>
    weight(word) * (1 + Math.log(task.filter((text) => text.split(' ').includes(word)).length));
  (await finish(nearestTexts(task, domain, 5))).forEach((found, query) => {
    const words = [...new Set(task[query].split(' '))];
    const cosines = bags.map(
      (bag) =>
        sum(
          words.filter((word) => bag.has(word)),
          boosted,
        ) /
        sum([...bag]) ** 0.5,
    );
    const best = cosines.toSorted((a, b) => b - a).slice(0, 5);
    expect(found.map((text) => cosines[text])).toEqual(
      best.map((value) => expect.closeTo(value, 3)),
    );
  });
});

const DOMAIN = [
  '基金净值上涨',
  '球队赢得比赛',
  '基金 净值上涨',
  'Funds rose today',
  'The team won',
  '...',
];

test('the nearest come once each, in Chinese and English, with samples', async () => {
  const { texts, report } = await select(
    ['基金净值下跌', 'FUNDS fell', '基金'],
    DOMAIN,
    'nearest',
    3,
  );
  expect(texts).toEqual(['基金净值上涨', 'Funds rose today']);
  expect(report).toMatchObject({ picked: 2, distinct: 5, given: 6 });
  expect(report.samples).toContainEqual({ task: 'FUNDS fell', picked: 'Funds rose today' });
});

test('the random baseline takes k for each task text, by the seed', async () => {
  const domain = sentences(200, 5000);
  const [first, again, other] = await Promise.all(
    [1, 1, 2].map(async (seed) => (await select(['a', 'b'], domain, 'random', 4, seed)).texts),
  );
  expect(first).toHaveLength(8);
  expect(again).toEqual(first);
  expect(other).not.toEqual(first);
});

test('overlap is the share of the commonest terms that two corpora have in common', () => {
  const [small, large, none] = [['a b'], ['a c', 'A c b'], ['...']].map((texts) =>
    commonTerms(items(texts)),
  );
  expect([large, small, none].map((terms) => termOverlap(small, terms))).toEqual([0.5, 1, 0]);
});
