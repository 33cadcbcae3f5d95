import { nodeBundle } from '../vite.cli.config.ts';

const programs = ['bench/main.ts', 'bench/child.ts', 'bench/kernels.ts'];

export default nodeBundle(programs, '.cache/bench', ['@playwright/test', 'vite']);
