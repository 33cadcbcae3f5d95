import { expect, test } from '@playwright/test';
import { audit } from './testing/audit.ts';
import { drop, expectStatus, sampleLines } from './testing/page-actions.ts';

test.use({ locale: 'zh-CN' });

test('every screen is in Chinese, accessible in both themes, and fits a phone', async ({
  page,
}) => {
  const role = (role, name) => page.getByRole(role, { name, exact: true }).first();
  const open = (screen) => page.goto(`./#/${screen}`);
  async function check(screen, text) {
    await expect(page.getByText(text).first()).toBeVisible();
    await audit(page, screen);
  }
  async function setSteps(steps) {
    for (const field of await page.getByRole('spinbutton', { name: /^步数/ }).all())
      await field.fill(steps);
  }

  await open('data');
  await check('start', '把语料拖到这里');
  await open('train');
  await check('empty', '还没有语料');
  await open('data');
  const lines = sampleLines('chinese').slice(0, 40);
  await drop(
    page,
    '把语料',
    '领域.txt',
    lines.map((line) => `据悉${JSON.parse(line).text}`).join('\n'),
  );
  await expect(page.getByText('40 条文本，无标注')).toBeVisible();
  const faulty = [
    lines[0],
    '{"text": "错位", "entities": [{"start": 7, "end": 9, "label": "PER"}]}',
  ];
  await drop(page, '把语料', '新闻.jsonl', [...lines, ...faulty].join('\n'));
  await expect(page.getByText('与文本不符')).toBeVisible();
  await check('data', '按从零训练的分词器');

  await open('model');
  await drop(page, '拖入模型', '空.zip', '');
  await expect(page.getByRole('alert')).toBeVisible();
  await page.getByRole('radio', { name: '从零开始' }).check();
  await check('model', '每轮约');

  await open('train');
  await page.getByRole('radio', { name: '先继续预训练' }).check();
  await page.getByText('高级设置').click();
  await setSteps('0');
  await expect(page.getByRole('alert')).toHaveText('设置 步数 无效：应当 >=1，实际为 0。');
  await setSteps('3');
  await page.getByRole('radio', { name: '全词掩码' }).check();
  await page.getByText('哪些文本值得').click();
  await expect(page.getByText('高频词重合度')).toBeVisible();
  await check('train', '占用内存');
  await role('button', '开始训练').click();
  await expectStatus(page, '已完成');
  await check('run', '测试集得分');

  await role('link', '审核标注').click();
  await check('labels', '最可能标错的排在前面');
  await role('button', '确认').click();
  await role('button', '重新训练').click();
  await role('link', '错误分析与对比').click();
  await check('errors', '前后对比');
  await role('link', '预标注与预测').click();
  await role('button', '识别实体').click();
  await check('find', '识别出');
  await open('try');
  await expect(role('list', '第 1 个空的候选')).toBeVisible();
  await check('try', '完形填空');
  await open('download');
  await check('download', '其他格式');

  await open('compare');
  await page.getByRole('checkbox', { name: /^领域文本/ }).uncheck();
  await page.getByLabel('种子数').selectOption('1');
  await check('compare', '每次的模型都会保留');
  await role('button', '开始对比').click();
  await expectStatus(page, '已完成 2/2');
  await check('comparison', '无显著差异');
  await open('storage');
  await check('storage', '对比实验');
  await open('benchmark');
  await check('benchmark', '软件模拟');
});
