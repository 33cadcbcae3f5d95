// NER gives no gradient to the embeddings of tokens that its corpus lacks: they only decay. So the
// network holds just the rows in use, which for a small or multilingual model is most of its memory.
import type { Batch } from '../ops/batch.ts';
import type { Network } from '../ops/ops.ts';

export const WORD_TABLE = 'embeddings.word';

export class UsedRows {
  private readonly rowOfId = new Map<number, number>();

  constructor(
    idLists: Iterable<ArrayLike<number>>,
    private readonly width: number,
  ) {
    for (const ids of idLists) {
      for (let at = 0; at < ids.length; at++) {
        if (!this.rowOfId.has(ids[at])) this.rowOfId.set(ids[at], this.rowOfId.size);
      }
    }
  }

  get count(): number {
    return this.rowOfId.size;
  }

  /** A network over the used rows that takes batches of ordinary ids. */
  adapt(network: Network): Network {
    const renumber = (batch: Batch): Batch => ({
      ...batch,
      ids: batch.ids.map((id) => this.rowOfId.get(id)!),
    });
    return {
      ...network,
      forward: (batch, compute) => network.forward(renumber(batch), compute),
      backward: (batch, compute, scale) => network.backward(renumber(batch), compute, scale),
    };
  }

  pick(table: Float32Array): Float32Array {
    const used = new Float32Array(this.count * this.width);
    for (const [id, row] of this.rowOfId) used.set(this.row(table, id), row * this.width);
    return used;
  }

  /** Makes the original `table` the trained one: the `used` rows, among the others after their `decay`. */
  merge(used: Float32Array, table: Float32Array, decay: number): Float32Array {
    for (let at = 0; at < table.length; at++) table[at] *= decay;
    for (const [id, row] of this.rowOfId) table.set(this.row(used, row), id * this.width);
    return table;
  }

  private row(table: Float32Array, index: number): Float32Array {
    return table.subarray(index * this.width, (index + 1) * this.width);
  }
}
