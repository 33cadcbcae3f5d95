import { existsSync, readFileSync } from 'node:fs';
import { createServer, type RequestListener } from 'node:http';
import type { AddressInfo } from 'node:net';
import { basename, join } from 'node:path';
import { expect, type Page } from '@playwright/test';
import { TINY_MODEL } from './page-actions.ts';

/** A server on this computer that any page may read from. */
export async function serve(answer: RequestListener) {
  const server = createServer((request, response) => {
    response.setHeader('Access-Control-Allow-Origin', '*');
    answer(request, response);
  });
  await new Promise<void>((listening) => server.listen(0, '127.0.0.1', listening));
  return {
    origin: `http://127.0.0.1:${(server.address() as AddressInfo).port}`,
    close: () => server.close().closeAllConnections(),
  };
}

/** Answers as a hub whose every model is the tiny one. */
export const tinyModel: RequestListener = ({ url }, response) => {
  const path = join(TINY_MODEL, basename(url!));
  if (existsSync(path)) response.end(readFileSync(path));
  else response.writeHead(404).end();
};

export async function askForModel(page: Page, baseUrl: string) {
  await page.getByLabel('Download from').selectOption('Another address');
  await page.getByLabel('Base URL').fill(baseUrl);
  await page.getByLabel('Model id').fill('acme/tiny');
  await page.getByLabel('Model id').press('Enter');
}

export const expectModel = (page: Page) =>
  expect(page.getByText('Start from acme/tiny')).toBeVisible();
