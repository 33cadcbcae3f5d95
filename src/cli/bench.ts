import { Command } from 'commander';
import { formatBytes, formatCount } from '../recipe/format.ts';
import { startEngine } from './engine.ts';
import { examples } from './help.ts';
import { print, table } from './terminal.ts';

export const benchCommand = (): Command =>
  new Command('bench')
    .description("measure this machine's speed")
    .addHelpText('after', examples('bench > speed.txt'))
    .action(async () => {
      const engine = await startEngine();
      const { runBenchmark } = await import('../workflows/benchmark.ts');
      const { rows } = await runBenchmark(engine, new AbortController().signal);
      const figures = rows.map(({ work, tokensPerSecond, gflops, peakGpuBytes }) => [
        work,
        formatCount(tokensPerSecond),
        gflops.toFixed(1),
        formatBytes(peakGpuBytes),
      ]);
      await print(table([['Work', 'Tokens/s', 'GFLOP/s', 'GPU memory'], ...figures]));
    });
