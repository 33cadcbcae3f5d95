// The shapes that kernels can take on a device. The first of each list is its default.
import type { Gpu } from '../../gpu/device.ts';
import type { AttentionTile } from '../attention/wgsl.ts';
import type { Layout } from '../matmul/launch.ts';
import type { Tile } from '../matmul/wgsl.ts';
import type { Team } from '../norm/reduction.ts';

export type Variants = Record<Layout, Tile> & { attention: AttentionTile; team: Team };
export type Candidates = { [Kind in keyof Variants]: Variants[Kind][] };
type Features = Pick<Gpu, 'subgroupSize' | 'hasF16'>;

const when = <Item>(wanted: unknown, item: Item): Item[] => (wanted ? [item] : []);

export function hardwareCandidates({ subgroupSize, hasF16 }: Features): Candidates {
  const shared = { share: 'workgroup', minimumGroups: 256 } as const;
  const sharedRows = 4 * Math.min(subgroupSize, 4);
  const tiles: Tile[] = [
    { ...shared, threads: [8, 8], outputs: [4, 4], depth: 8 },
    { ...shared, threads: [8, 16], outputs: [8, 4], depth: 16 },
    { ...shared, threads: [8, 8], outputs: [8, 8], depth: 8 },
    { share: 'none', threads: [16, 16], outputs: [4, 4], depth: 4, minimumGroups: 32 },
    ...when<Tile>(subgroupSize, {
      share: 'subgroup',
      threads: [1, 64],
      outputs: [sharedRows, 4],
      broadcast: true,
      depth: 4,
      minimumGroups: 128,
    }),
  ];
  return {
    // Gradients are never f16, so small ones cannot be flushed to zero.
    forward: [...tiles, ...when(hasF16, { ...tiles[1], half: true })],
    inputGradient: tiles,
    weightGradient: tiles,
    attention: [
      { share: 'workgroup', threads: 64, step: 16, joint: false },
      { share: 'workgroup', threads: 128, step: 32, joint: false },
      { share: 'workgroup', threads: 32, step: 16, joint: true },
      { share: 'none', threads: 32, step: 32, joint: false },
    ],
    team: [{ lanes: 64 }, ...when(subgroupSize, { lanes: subgroupSize, subgroup: true })],
  };
}

/**
 * A software GPU runs a subgroup in one CPU vector and pays dearly for each load and barrier, so
 * it wants large register tiles, with operands passed between lanes.
 */
export function softwareCandidates({ subgroupSize: lanes }: Features): Candidates {
  const tiles: Tile[] = [
    ...when<Tile>(lanes, {
      share: 'subgroup',
      threads: [1, lanes],
      outputs: [4 * lanes, lanes < 8 ? 16 : 8],
      broadcast: lanes < 8,
      depth: 4,
      minimumGroups: 0,
    }),
    // SwiftShader takes minutes and gigabytes to compile 16 x 16 without a subgroup.
    { share: 'none', threads: [2, 4], outputs: [8, 8], depth: 4, minimumGroups: 0 },
  ];
  return {
    forward: tiles,
    inputGradient: tiles,
    weightGradient: tiles,
    attention: [
      ...when<AttentionTile>(lanes, {
        share: 'subgroup',
        threads: lanes,
        step: lanes,
        joint: true,
      }),
      { share: 'none', threads: 8, step: 8, joint: true },
    ],
    team: [{ lanes: 1 }],
  };
}

export const candidatesFor = (gpu: Gpu): Candidates =>
  gpu.info.gpu === 'software' ? softwareCandidates(gpu) : hardwareCandidates(gpu);

/** The candidate at `index` of each kind, or its last. */
export const pickVariants = (candidates: Candidates, index = 0): Variants =>
  Object.fromEntries(
    Object.entries(candidates).map(([kind, list]) => [kind, list[index] ?? list.at(-1)]),
  ) as Variants;
