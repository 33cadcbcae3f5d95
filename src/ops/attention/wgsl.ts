// Attention and its gradients without a length x length matrix. In every pass a thread owns one
// token of one head, keeps its vectors in registers, and streams the window's other tokens past them.
import { quadCount, repeat, WORKGROUP_BYTES } from '../../gpu/matrix.ts';
import { DROPOUT_WGSL } from '../elementwise/dropout-mask.ts';

export interface AttentionTile {
  /** How threads share the streamed tokens. */
  share: 'none' | 'workgroup' | 'subgroup';
  threads: number;
  /** Streamed tokens in one step. Sharing by subgroup allows at most the subgroup's size. */
  step: number;
  /** Key and value gradients in one pass: less work, but four vectors in registers. */
  joint: boolean;
}

export type AttentionPass = 'forward' | 'query' | 'key' | 'value' | 'keyAndValue';

export interface AttentionOptions {
  pass: AttentionPass;
  tile: AttentionTile;
  heads: number;
  headSize: number;
  dropout: boolean;
}

/** A vector of one token and head, as an expression in `token` and `quad`. */
const [QUERY, KEY, VALUE] = [0, 1, 2].map((part) => `load_qkv(qkvRow(token, ${part}u), quad)`);
const SLOPE = 'load_dy(headRow(token), quad)';
const OUTPUT = 'load_y(headRow(token), quad)';

/** Scores more than this above the running reference rescale the sums; smaller ones need not. */
const RESCALE_MARGIN = 8;

export function attentionWgsl(options: AttentionOptions, has: (name: string) => boolean): string {
  const { pass, tile, heads, headSize } = options;
  const quads = quadCount(headSize);
  const ownsQuery = pass === 'forward' || pass === 'query';
  const each = (text: (quad: number) => string) => repeat(quads, text);
  const own = (name: string, vector: string) =>
    `fn read_${name}(token: u32, quad: u32) -> vec4f { return ${vector}; }`;
  const loadOwn = (name: string) => each((i) => `let ${name}${i} = read_${name}(token, ${i}u);`);
  const zero = (name: string) => each((i) => `var ${name}${i} = vec4f();`);
  const dot = (x: string, y: string) =>
    `dot(vec4f(1), ${repeat(quads, (i) => `${x}${i} * ${y}${i}`, ' + ')})`;
  const addTo = (sum: string, factor: string, x: string) =>
    each((i) => `${sum}${i} = fma(vec4f(${factor}), ${x}${i}, ${sum}${i});`);
  const storeGradient = (part: number, sum: string) =>
    each((i) => `store_dqkv(qkvRow(token, ${part}u), ${i}u, ${sum}${i});`);

  // `first` meets `firstOther` in the score, and `second` meets `secondOther` in its gradient.
  // `stats` holds a query's log-sum-exp, then the dot product of its output and that one's gradient.
  const score = `let score = SCALE * ${dot('first', 'firstOther')};`;
  const weight = `${score} let weight = exp(score - stats.x);`;
  const slope = `let slope = SCALE * weight * (kept * ${dot('second', 'secondOther')} - stats.y);`;
  const key = {
    before: loadOwn('second') + zero('sum'),
    visit: slope + addTo('sum', 'slope', 'firstOther'),
    after: storeGradient(1, 'sum'),
  };
  const value = {
    before: zero('valueSum'),
    visit: addTo('valueSum', 'weight * kept', 'secondOther'),
    after: storeGradient(2, 'valueSum'),
  };
  const { before, visit, after } = {
    forward: {
      before: `${zero('sum')} var reference = -1e30; var weights = 0.0;`,
      visit: `${score}
        if (score > reference + ${RESCALE_MARGIN}) {
          let shrink = exp(max(reference - score, -80.0));
          weights *= shrink;
          ${each((i) => `sum${i} *= shrink;`)}
          reference = score;
        }
        let weight = exp(score - reference);
        weights += weight;
        ${addTo('sum', 'weight * kept', 'secondOther')}`,
      after: `${each((i) => `store_y(headRow(token), ${i}u, sum${i} / weights);`)}
        ${has('statistics') ? 'statistics[headRow(token)] = vec4f(reference + log(weights));' : ''}`,
    },
    query: {
      before: `${key.before} ${loadOwn('output')}
        let stats = vec4f(statistics[headRow(token)].x, ${dot('second', 'output')}, 0, 0);`,
      visit: weight + key.visit,
      after: `${storeGradient(0, 'sum')} statistics[headRow(token)] = stats;`,
    },
    key: { ...key, visit: weight + key.visit },
    value: { ...value, visit: weight + value.visit },
    keyAndValue: {
      before: key.before + value.before,
      visit: weight + key.visit + value.visit,
      after: key.after + value.after,
    },
  }[pass];

  const streamed = [
    ...['firstOther', 'secondOther'].flatMap((name) =>
      Array.from({ length: quads }, (_, i) => name + i),
    ),
    ...(ownsQuery ? [] : ['stats']),
  ];
  const fitting = Math.floor(WORKGROUP_BYTES / 16 / streamed.length);
  const step = tile.share === 'workgroup' ? Math.min(tile.step, fitting) : tile.step;
  const { stage, take } = {
    none: { stage: '', take: (i: number) => `fetch(start + other, ${i}u)` },
    workgroup: {
      stage: `workgroupBarrier();
        for (var i = local.x; i < ${step * streamed.length}u; i += ${tile.threads}u) {
          staged[i] = fetch(start + base + i / ${streamed.length}u, i % ${streamed.length}u);
        }
        workgroupBarrier();`,
      take: (i: number) => `staged[offset * ${streamed.length}u + ${i}u]`,
    },
    subgroup: {
      stage: repeat(
        streamed.length,
        (i) => `let held${i} = fetch(start + base + lane % ${step}u, ${i}u);`,
      ),
      take: (i: number) => `subgroupShuffle(held${i}, offset)`,
    },
  }[tile.share];
  const [query, keyIndex] = ownsQuery ? ['index', 'other'] : ['other', 'index'];
  const kept = options.dropout
    ? `keep(maskKey, (head * length + ${query}) * length + ${keyIndex})`
    : '1.0';

  return `${DROPOUT_WGSL}
    const SCALE = ${headSize ** -0.5};
    var<private> head: u32;
    var<workgroup> staged: array<vec4f, ${step * streamed.length}>;
    fn headRow(token: u32) -> u32 { return token * ${heads}u + head; }
    fn qkvRow(token: u32, part: u32) -> u32 { return headRow(3u * token + part); }
    ${own('first', ownsQuery ? QUERY : KEY)}
    ${pass === 'forward' ? '' : own('second', ownsQuery ? SLOPE : VALUE)}
    ${pass === 'query' ? own('output', OUTPUT) : ''}
    fn fetch(token: u32, at: u32) -> vec4f {
      let quad = at % ${quads}u;
      if (at < ${quads}u) { return ${ownsQuery ? KEY : QUERY}; }
      ${ownsQuery ? '' : `if (at == ${2 * quads}u) { return peek_statistics(headRow(token), 0); }`}
      return ${ownsQuery ? VALUE : SLOPE};
    }
    @compute @workgroup_size(${tile.threads})
    fn main(
      @builtin(workgroup_id) group: vec3u,
      @builtin(local_invocation_id) local: vec3u,
      ${tile.share === 'subgroup' ? '@builtin(subgroup_invocation_id) lane: u32,' : ''}
    ) {
      head = group.y;
      let start = windows[3u * group.z];
      let length = windows[3u * group.z + 1u];
      let maskKey = siteKey(windows[3u * group.z + 2u]);
      if (group.x * ${tile.threads}u >= length) { return; }
      // Threads past the window's end still help to fetch.
      let index = group.x * ${tile.threads}u + local.x;
      let token = start + min(index, length - 1u);
      ${loadOwn('first')}
      ${before}
      for (var base = 0u; base < length; base += ${step}u) {
        ${stage}
        let count = min(${step}u, length - base);
        for (var offset = 0u; offset < count; offset++) {
          let other = base + offset;
          ${streamed.map((name, i) => `let ${name} = ${take(i)};`).join('\n')}
          let kept = ${kept};
          ${visit}
        }
      }
      if (index < length) { ${after} }
    }`;
}
