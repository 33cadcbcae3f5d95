import { gzipSync } from 'node:zlib';
import { expect, test } from '@playwright/test';

const BUDGET = 150_000;
const SENTENCES = {
  'en-GB': ['Drop a corpus here', 'There is no room left'],
  'zh-TW': ['把语料拖到这里', '空间不足'],
};

for (const [locale, own] of Object.entries(SENTENCES))
  test(`the first screen in ${locale} is small, and in that language alone`, async ({
    browser,
  }) => {
    const page = await browser.newPage({ locale });
    const scripts = [];
    page.on(
      'response',
      (response) => response.url().endsWith('.js') && scripts.push(response.url()),
    );
    await page.goto('./', { waitUntil: 'networkidle' });
    await expect(page.getByText(own[0])).toBeVisible();
    expect(scripts).toEqual(expect.arrayContaining(page.workers().map((worker) => worker.url())));
    expect(page.workers()).toHaveLength(1);

    const code = await Promise.all(scripts.map(async (url) => (await fetch(url)).text()));
    const bytes = code.reduce((sum, script) => sum + gzipSync(script).length, 0);
    console.log(`${locale}: ${bytes} bytes of gzipped JavaScript`);
    expect(bytes).toBeLessThan(BUDGET);
    const loaded = (sentence) => code.some((script) => script.includes(sentence));
    expect(Object.values(SENTENCES).flat().filter(loaded)).toEqual(own);
    await page.close();
  });

test('the chosen language outlasts a visit', async ({ page, context }) => {
  await page.goto('./#/storage');
  await expect(page.locator('html')).toHaveAttribute('lang', 'en');
  await page.getByRole('button', { name: '中文' }).click();
  await expect(page).toHaveTitle('存储 · Tagsmith');
  const next = await context.newPage();
  await next.goto('./');
  await expect(next.locator('html')).toHaveAttribute('lang', 'zh-CN');
  await next.getByRole('button', { name: 'English' }).click();
  await expect(next.getByText('Drop a corpus here')).toBeVisible();
});
