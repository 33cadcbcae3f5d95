import { entry } from './cells.ts';
import type { Job } from './measure.ts';
import { measureInNode } from './processes.ts';

const TOLERANCE = 1e-3;
const UNEVEN_LENGTHS = [[13, 5, 9]];

/** Throws unless the contestants do the same work: equal losses, a few updates in. */
export async function checkAgreement(contestants: Job['contestant'][]): Promise<string> {
  let widest = 0;
  for (const objective of ['ner', 'mlm'] as const) {
    const losses: number[] = [];
    for (const name of contestants) {
      const job: Job = {
        ...entry(name, objective, 'tiny', UNEVEN_LENGTHS),
        where: 'dawn',
        steps: 5,
      };
      losses.push((await measureInNode(job)).samples[0].at(-1)!.loss!);
    }
    widest = Math.max(widest, Math.max(...losses) - Math.min(...losses));
    if (!(widest < TOLERANCE)) {
      throw new Error(`The ${objective} losses of ${contestants.join(', ')} differ: ${losses}.`);
    }
  }
  return `On a tiny model the NER and MLM losses of ${contestants.join(', ')} agree within ${widest.toExponential(1)} after five updates.`;
}
