// Each time runs from a command's start, Node's own included.
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { join } from 'node:path';
import { text } from 'node:stream/consumers';
import type { Readable } from 'node:stream';
import { NEIGHBOURS, type Surface, type Timer } from './jobs.ts';

/** Shows progress as on a terminal, where no step goes unreported, and sends back the peak memory. */
const PRELOAD = `data:text/javascript,import { writeSync } from 'node:fs';
  process.stderr.isTTY = true;
  process.on('exit', () => writeSync(3, String(process.resourceUsage().maxRSS)));`;
const STEP_LINE = /\d+\/\d+: loss/;
const INTERRUPTED = 130;

export function commandLine(dist: string, folder: string, timed: Timer): Surface {
  const out = (name: string): string => join(folder, name);
  let peakBytes = 0;

  function start(...words: (string | number)[]) {
    const command = ['--import', PRELOAD, join(dist, 'cli/tagsmith.js'), ...words.map(String)];
    const child = spawn(process.execPath, command, { stdio: ['ignore', 'ignore', 'pipe', 'pipe'] });
    let said = '';
    const stepped = new Promise<void>((resolve) =>
      child.stderr!.on('data', (part) => STEP_LINE.test((said += part)) && resolve()),
    );
    const ended = Promise.all([once(child, 'close'), text(child.stdio[3] as Readable)]).then(
      ([[status], kilobytes]) => {
        if (status !== 0 && status !== INTERRUPTED) throw new Error(`${words.join(' ')}\n${said}`);
        peakBytes = Math.max(peakBytes, 1024 * Number(kilobytes));
      },
    );
    const stop = (): Promise<void> => (child.kill('SIGINT'), ended);
    return { ended, stepped: Promise.race([stepped, ended]), stop };
  }
  const run = (feature: string, ...words: (string | number)[]): Promise<void> =>
    timed(feature, () => start(...words).ended);
  const training = (model: string, corpus: string): string[] => [
    ...['train', 'ner', '--model', model],
    ...['--train', corpus, '--out', out('trained')],
  ];

  return {
    import: (feature, corpus) => run(feature, 'convert', corpus),
    async report(corpus, _, model) {
      await run('Health report', 'inspect', corpus);
      await run('Tokenizing', 'inspect', corpus, '--model', model);
      await run('Export: corpus', 'convert', corpus, '--to', 'jsonl', '--out', out('corpus.jsonl'));
    },
    async start(corpus) {
      const { stepped, stop } = start(...training('scratch', corpus));
      await timed('First step, by corpus', () => stepped);
      await stop();
    },
    async learn(corpus) {
      await run('Training an epoch', ...training('scratch', corpus), '--epochs', 1);
      await run('Evaluation', 'evaluate', corpus, '--model', out('trained'));
      await run('Review', 'review', corpus, '--model', out('trained'));
      await run('Prediction', 'predict', corpus, '--model', out('trained'));
    },
    select: (task, domain) =>
      run(
        'Selection',
        'select',
        '--task',
        task,
        '--domain',
        domain,
        '--k',
        NEIGHBOURS,
        '--out',
        out('picks.txt'),
      ),
    async model(model, corpus) {
      await run('Model load', 'inspect', corpus, '--model', model);
      const { stepped, stop } = start(...training(model, corpus), '--batch-size', 1);
      await timed('First step, by model', () => stepped);
      await timed('Checkpoint and stop', stop);
      const stopped = out('trained/unfinished-run/model');
      await run('Export: safetensors', 'export', 'f32', '--model', stopped, '--out', out('f32'));
      await run('Export: ONNX', 'export', 'onnx', '--model', stopped, '--out', out('onnx'));
    },
    close: async () => ({ peakBytes }),
  };
}
