import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { afterAll } from 'vitest';

const root = mkdtempSync(join(tmpdir(), 'tagsmith-'));
afterAll(() => rmSync(root, { recursive: true, force: true }));

export const temporaryFolder = () => mkdtempSync(join(root, 'test-'));
