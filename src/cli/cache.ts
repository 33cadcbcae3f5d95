import { homedir } from 'node:os';
import { join } from 'node:path';

/** A path in the user's cache folder, which holds nothing that cannot be fetched or made again. */
export const cachePath = (...names: string[]): string =>
  join(process.env.XDG_CACHE_HOME || join(homedir(), '.cache'), 'tagsmith', ...names);
