// The frame of every kernel that reduces along a line (a row, or a column) with a team of threads.
export interface Team {
  /** Threads on one line. With 1, a workgroup takes many lines and needs no barrier. */
  lanes: number;
  /** The team is within one subgroup, and reduces there instead of in workgroup memory. */
  subgroup?: boolean;
}

const LINES_PER_LONE_GROUP = 16;
const linesPerGroup = ({ lanes }: Team): number => (lanes === 1 ? LINES_PER_LONE_GROUP : 1);

function acrossWgsl({ lanes, subgroup }: Team, name: string, combine: string): string {
  const tree = `shared_values[lane] = value;
    for (var half = ${lanes / 2}u; half > 0u; half /= 2u) {
      workgroupBarrier();
      if (lane < half) {
        let first = shared_values[lane];
        let second = shared_values[lane + half];
        shared_values[lane] = ${combine};
      }
    }
    return workgroupUniformLoad(&shared_values[0]);`;
  const body = lanes === 1 ? 'return value;' : subgroup ? `return subgroup${name}(value);` : tree;
  return `fn team${name}(value: vec4f, lane: u32) -> vec4f { ${body} }`;
}

/** An entry point that runs `body` for each `line`, with `lane`, `LANES`, `teamAdd` and `teamMax`. */
export function eachLineWgsl(team: Team, lines: string, body: string): string {
  return `const LANES = ${team.lanes}u;
    var<workgroup> shared_values: array<vec4f, LANES>;
    ${acrossWgsl(team, 'Add', 'first + second')}
    ${acrossWgsl(team, 'Max', 'max(first, second)')}
    fn total(value: vec4f) -> f32 { return dot(value, vec4f(1)); }
    @compute @workgroup_size(LANES, ${linesPerGroup(team)})
    fn main(@builtin(workgroup_id) group: vec3u, @builtin(local_invocation_id) local: vec3u) {
      let lane = ${team.lanes === 1 ? '0u' : 'local.x'};
      let line = ${team.lanes === 1 ? `group.x * ${LINES_PER_LONE_GROUP}u + local.y` : 'group.x'};
      if (line >= ${lines}) { return; }
      ${body}
    }`;
}

export const eachLineGrid = (team: Team, lines: number): number[] => [
  Math.ceil(lines / linesPerGroup(team)),
];

/** The lane's share of the quads of a row of `matrix`. */
export const eachOwnQuad = (matrix: string, body: string): string =>
  `for (var quad = lane; quad < ${matrix}_quads; quad += LANES) { ${body} }`;
