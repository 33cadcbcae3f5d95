import { expect, test } from 'vitest';
import { testGpu } from '../testing/test-gpu.ts';
import { autotune } from './autotune.ts';
import { hardwareCandidates, pickVariants } from './variants.ts';

const gpu = await testGpu();
const defaults = pickVariants(hardwareCandidates(gpu));
const only = Object.fromEntries(
  Object.entries(defaults).map(([kind, variant]) => [kind, [variant]]),
);
const small = { lengths: [61, 3], width: 24, budgetMs: Infinity };

/** Runs the tuner on a clock that a dispatch advances by its `cost`. */
async function tuneWith(candidates, cost, options) {
  const [dispatch, now] = [gpu.dispatch, performance.now];
  let clock = 0;
  performance.now = () => clock;
  gpu.dispatch = (...call) => {
    clock += gpu.repeats * cost(call[2]);
    dispatch.apply(gpu, call);
  };
  try {
    return await autotune(gpu, { ...only, ...candidates }, { ...small, ...options });
  } finally {
    [gpu.dispatch, performance.now] = [dispatch, now];
  }
}
const byWorkgroups = (grid) => grid.reduce((a, b) => a * b);

test('the fastest right candidate wins; a wrong or uncompilable one never does', async () => {
  const wide = { share: 'none', threads: [16, 16], outputs: [4, 4], depth: 4, minimumGroups: 0 };
  const tooManyThreads = { ...wide, threads: [64, 64] };
  // Six lanes do not halve down to one, so the reduction leaves some out.
  const wrong = { lanes: 6 };
  const { variants } = await tuneWith(
    { forward: [defaults.forward, tooManyThreads, wide], team: [defaults.team, { lanes: 1 }] },
    byWorkgroups,
  );
  expect(variants).toEqual({ ...defaults, forward: wide, team: { lanes: 1 } });

  let cost = 1000;
  const everFaster = () => (cost *= 0.98);
  const right = { lanes: 8 };
  expect((await tuneWith({ team: [defaults.team, right] }, everFaster)).variants.team).toEqual(
    right,
  );
  cost = 1000;
  expect((await tuneWith({ team: [defaults.team, wrong] }, everFaster)).variants.team).toEqual(
    defaults.team,
  );
});

test('out of time, the defaults stand, and a later call tries what was left', async () => {
  const candidates = { team: [defaults.team, { lanes: 8 }, { lanes: 1 }] };
  const hurried = await tuneWith(candidates, byWorkgroups, { budgetMs: 1 });
  expect(hurried).toMatchObject({ variants: defaults, untried: 0 });
  const later = await tuneWith(candidates, byWorkgroups, { earlier: { ...hurried, untried: 1 } });
  expect(later).toMatchObject({ variants: { team: { lanes: 1 } }, untried: 0 });
});
