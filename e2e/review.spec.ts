import { readFileSync } from 'node:fs';
import { expect, test, type Page } from '@playwright/test';
import { labelled } from '../src/corpus/testing/corpus.ts';
import { chatServer } from '../src/workflows/testing/chat-server.ts';
import {
  addCorpus,
  chooseScratch,
  drop,
  expectStatus,
  figure,
  startRun,
} from './testing/page-actions.ts';

const button = (page: Page, name: string) => page.getByRole('button', { name, exact: true });
const editor = (page: Page) => page.getByRole('application', { name: 'Editor' });
const openTab = (page: Page, name: string) =>
  page.evaluate((tab) => (location.hash = `#/review/${tab}`), name);

async function press(page: Page, keys: string) {
  for (const key of keys.split(' ')) await page.keyboard.press(key);
}

/** The labels of the document in view, as its row of the queue shows them. */
const expectLabels = (page: Page, expected: string) =>
  expect
    .poll(() =>
      page
        .locator('li[aria-current=true] p span')
        .evaluate((row) =>
          [...row.childNodes]
            .map((node) =>
              node instanceof HTMLElement
                ? `[${node.textContent}](${node.dataset.label})`
                : node instanceof Text
                  ? node.data
                  : '',
            )
            .join(''),
        ),
    )
    .toBe(expected);

async function download(page: Page, name: string) {
  const [file] = await Promise.all([page.waitForEvent('download'), button(page, name).click()]);
  return readFileSync(await file.path(), 'utf8');
}

async function dragOver(page: Page, words: string) {
  const [from, to] = await page.getByTestId('text').evaluate((paragraph, words) => {
    const walker = document.createTreeWalker(paragraph, NodeFilter.SHOW_TEXT);
    const boxes: DOMRect[] = [];
    while (walker.nextNode())
      for (let at = 0; at < walker.currentNode.textContent!.length; at++) {
        const range = new Range();
        range.setStart(walker.currentNode, at);
        range.setEnd(walker.currentNode, at + 1);
        boxes.push(range.getBoundingClientRect());
      }
    const start = paragraph.textContent!.indexOf(words);
    return [boxes[start], boxes[start + words.length - 1]].map((box) => box.toJSON());
  }, words);
  await page.mouse.move(from.left + 1, from.top + 8);
  await page.mouse.down();
  await page.mouse.move(to.right - 1, to.top + 8, { steps: 3 });
  await page.mouse.up();
}

test.beforeEach(({ page }) => page.goto('.'));

test('pre-label, review, edit, retrain, compare', async ({ page }) => {
  const [people, places] = [
    ['Ada', 'Bo', 'Cy', 'Di', 'Ed'],
    ['Rome', 'Oslo', 'Lima', 'Pune'],
  ];
  await addCorpus(
    page,
    'news.txt',
    people.flatMap((who) => places.map((where) => `${who} left ${where} in May`)),
  );

  // The list lacks every place but one, and takes a month for a person.
  await page.getByRole('link', { name: 'Label this text' }).click();
  await page.getByRole('radio', { name: 'A word list' }).check();
  const words = [...people, 'May'].map((word) => `${word},PER`).concat('Rome,LOC');
  await drop(page, 'Drop word lists', 'words.csv', words.join('\n'));
  await button(page, 'Find entities').click();
  await page.getByLabel('Deny list').fill('may');
  await expect(page.getByRole('row', { name: 'On the deny list' })).toContainText('May−20');
  await expect(page.getByRole('row', { name: 'Kept' })).toContainText('25');
  await button(page, 'Keep as a new corpus').click();
  await expectLabels(page, '[Ada](PER) left [Rome](LOC) in May');

  await chooseScratch(page);
  await startRun(page, {
    'Entities (NER)': { Epochs: 10, 'Batch size': 3, 'Learning rate': 0.003 },
  });
  await expectStatus(page, 'Finished');
  await page.getByRole('link', { name: 'Review the labels' }).click();
  await expect(page.getByText('The likeliest wrong labels come first')).toBeVisible();
  await expect(editor(page)).toBeFocused();
  for (let done = 0; done < 20; done++) {
    const text = await page.getByTestId('text').textContent();
    await dragOver(page, text!.split(' ')[2]);
    await press(page, '2 Enter');
  }
  await expect(page.getByText('20 of 20 reviewed')).toBeVisible();

  await button(page, 'Retrain').click();
  await expect(
    page.getByRole('heading', { name: 'news pre-labelled v2, retrained' }),
  ).toBeVisible();
  await expectStatus(page, 'Finished');
  await page.getByRole('link', { name: 'Errors and comparison' }).click();
  await expect(figure(page, 'Before and after', 'F1 after')).toHaveText('100.0%');
  expect(
    parseFloat((await figure(page, 'Before and after', 'F1 before').textContent())!),
  ).toBeLessThan(90);
  await expect(page.getByText('scored on the same 4 documents')).toBeVisible();

  // Against the original labels, which are as they were, the new model finds too much.
  await page.getByLabel('Scored on').selectOption({ label: 'All of news pre-labelled' });
  await expect(page.getByRole('radio', { name: '15 Spurious' })).toBeChecked();

  await page.getByRole('link', { name: 'Pre-label or predict' }).click();
  await page.getByRole('radio', { name: 'A model' }).check();
  await drop(page, 'Drop a file to label', 'new.txt', 'Bo left Lima in May\n');
  await expect(page.getByText('Documents: 1.')).toBeVisible();
  await button(page, 'Find entities').click();
  expect(JSON.parse(await download(page, 'Download')).entities).toMatchObject([
    { text: 'Bo', label: 'PER', score: expect.any(Number) },
    { text: 'Lima', label: 'LOC' },
  ]);
});

test('labels Chinese and emoji from nothing, with an input method on', async ({ page }) => {
  await addCorpus(page, 'posts.txt', ['👩‍🚀𠮷田到北京大学', '今天没有新闻', '还没有人看过这一条']);
  await openTab(page, 'labels');
  await expect(editor(page)).toBeFocused();
  const input = await page.context().newCDPSession(page);
  const pressWithIme = (code: string) =>
    input.send('Input.dispatchKeyEvent', {
      type: 'rawKeyDown',
      key: 'Process',
      code,
      windowsVirtualKeyCode: 229,
    });

  await press(page, 'ArrowRight ArrowRight Shift+ArrowRight');
  await pressWithIme('KeyT');
  await input.send('Input.imeSetComposition', { text: 'ren', selectionStart: 3, selectionEnd: 3 });
  for (const code of ['KeyN', 'Digit1', 'Enter']) await pressWithIme(code);
  await expectLabels(page, '👩‍🚀𠮷田到北京大学');
  await input.send('Input.insertText', { text: '人名' });
  await press(page, 'Enter');
  await expectLabels(page, '👩‍🚀[𠮷田](人名)到北京大学');
  await pressWithIme('BracketLeft');
  await expectLabels(page, '[👩‍🚀𠮷田](人名)到北京大学');
  await pressWithIme('KeyZ');

  await dragOver(page, '北京');
  await pressWithIme('Digit1');
  await dragOver(page, '北京大学');
  await expectLabels(page, '👩‍🚀[𠮷田](人名)到[北京大学](人名)');
  await page.getByLabel('Name of a type').fill('机构');
  await button(page, 'Use').click();
  await press(page, 'k x');
  await expectLabels(page, '👩‍🚀𠮷田到[北京大学](机构)');
  await press(page, 'Control+z Enter Enter');
  await expect(page.getByText('2 of 3 reviewed')).toBeVisible();

  await page.reload();
  await expect(editor(page)).toContainText('还没有人看过这一条');
  await button(page, 'Make a version').click();
  await page.getByRole('link', { name: 'posts v2' }).click();
  const rows = (await download(page, 'Export all')).trim().split('\n').map(JSON.parse);
  expect(rows.map(({ entities }) => entities)).toEqual([
    [
      { start: 3, end: 5, label: '人名', text: '𠮷田' },
      { start: 6, end: 10, label: '机构', text: '北京大学' },
    ],
    [],
  ]);
});

test('a second opinion only suggests, and is asked only on request', async ({ page }) => {
  const entities = [
    ['Ada Venn', 'PER'],
    ['Rome', 'PER'],
    ['Paris', 'PER'],
  ].map(([text, type]) => ({ text, type }));
  const chat = await chatServer(JSON.stringify({ entities }));
  const text = 'Ada Venn left Rome';
  await addCorpus(page, 'one.jsonl', [JSON.stringify({ text, label: [[0, 3, 'PER']] })]);
  await openTab(page, 'labels');
  await page.getByText('Second opinion from').click();
  await expect(page.getByLabel('Address')).toHaveValue('');
  await page.getByLabel('Address').fill(chat.url);
  await page.getByLabel('Chat model').fill('small');
  await page.getByLabel(/^Key/).fill('k-123');
  expect(chat.requests).toEqual([]);
  await button(page, 'Ask about this document').click();
  await expect(page.getByText('of no known type: 1')).toBeVisible();
  chat.close();
  expect(chat.requests).toMatchObject([{ key: 'Bearer k-123' }]);
  await expectLabels(page, '[Ada](PER) Venn left Rome');

  await editor(page).focus();
  await press(page, 'j a x');
  await expectLabels(page, '[Ada Venn](PER) left Rome');
  await expect(button(page, 'Accept all')).toBeDisabled();
  const stored = JSON.stringify(await page.context().storageState({ indexedDB: true }));
  expect(stored).toContain('reviews/');
  expect(stored).not.toContain('k-123');
});

test('edits the far end of a 100,000-character document', async ({ page }) => {
  const { text, spans } = labelled(`${'[Ada](PER) wrote again. '.repeat(6000)}[Zed](PER) Venn`);
  await addCorpus(page, 'long.jsonl', [JSON.stringify({ text, entities: spans })]);
  await openTab(page, 'labels');
  await expect(editor(page)).toBeFocused();
  await page.getByRole('slider').fill('50000');
  await expect(editor(page)).toContainText('Characters 49,');
  await editor(page).focus();
  await press(page, 'n p k');
  await dragOver(page, 'Zed Venn');
  await button(page, 'Make a version').click();
  await page.getByRole('link', { name: 'long v2' }).click();
  const { entities } = JSON.parse(await download(page, 'Export all'));
  expect(entities).toHaveLength(6001);
  expect(entities.at(-1)).toMatchObject({ start: 102_000, text: 'Zed Venn' });
});
