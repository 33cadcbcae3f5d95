// What must hold of every screen: accessible in both themes, within a phone's width, in Chinese.
import { AxeBuilder } from '@axe-core/playwright';
import { expect, type Page } from '@playwright/test';

/** Words that Chinese leaves as they are, besides acronyms. */
const NAMES = new Set(
  `Tagsmith tagsmith run Transformers transformers js Python JavaScript Hugging Face ModelScope Ollama
  OpenAI ClickHouse Label Studio doccano Prodigy brat CoNLL Parquet xlsx Big windows Runtime Markdown
  MacBERT RoBERTa small Apache Curated kNN safetensors config json jsonl txt zip int token epoch kB
  text entities Enter owner name http https localhost google swiftshader`.split(/\s+/),
);

function visibleWords(): string[] {
  const copy = document.body.cloneNode(true) as HTMLElement;
  for (const code of copy.querySelectorAll('pre, code, kbd, noscript, [lang=en], [translate=no]'))
    code.remove();
  const texts = [...copy.querySelectorAll('*')].flatMap((element) => [
    ...['aria-label', 'title', 'placeholder', 'alt'].map((name) => element.getAttribute(name)),
    ...[...element.childNodes].map((node) => node instanceof Text && node.data),
  ]);
  return [document.title, ...texts]
    .filter(Boolean)
    .flatMap((text) => text.match(/[A-Za-z]{2,}/g) ?? []);
}

async function violations(axe: AxeBuilder) {
  // The page has no frames, which spares axe a second tab.
  const { violations } = await axe.setLegacyMode().analyze();
  return violations
    .filter(({ impact }) => impact === 'serious' || impact === 'critical')
    .flatMap(({ id, nodes }) => nodes.map(({ html }) => `${id}: ${html}`));
}

/** Opens every fold first. */
export async function audit(page: Page, screen: string) {
  await page.locator('details').evaluateAll((folds) => folds.forEach((fold) => (fold.open = true)));
  await expect(page.locator('[aria-busy=true]')).toHaveCount(0);
  const english = (await page.evaluate(visibleWords)).filter(
    (word) => word !== word.toUpperCase() && !NAMES.has(word),
  );
  expect.soft(english, `English on ${screen}`).toEqual([]);

  for (const [colorScheme, width] of [
    ['dark', 360],
    ['light', 1280],
  ] as const) {
    await page.emulateMedia({ colorScheme });
    await page.setViewportSize({ width, height: 800 });
    const where = `${screen}, ${colorScheme}, ${width} px`;
    expect.soft(await violations(new AxeBuilder({ page })), where).toEqual([]);
    expect.soft(await page.evaluate(() => document.documentElement.scrollWidth), where).toBe(width);
    if (process.env.SHOTS)
      await page.screenshot({
        path: `${process.env.SHOTS}/${screen}-${width}.png`,
        fullPage: true,
      });
  }
}
