// The part of the health report that depends on a model's tokenizer.
import { Tally } from '../corpus/health.ts';
import { describeSpan } from '../corpus/overlaps.ts';
import { excerpt } from '../corpus/reader.ts';
import { scratchModel } from '../model-files/scratch.ts';
import type { TokenHealth } from '../recipe/corpus.ts';
import type { Document } from '../recipe/document.ts';
import { spansToTags, tagNames } from '../tokenize/tags.ts';
import type { Tokenizer } from '../tokenize/tokenizer.ts';

const SCRATCH = 'scratch';
/** The scratch vocabulary is built from the corpus's beginning, so that none has to wait whole. */
const VOCABULARY_CHARACTERS = 2_000_000;

export class TokenCheck {
  private waiting: Document[][] = [];
  private waitingCharacters = 0;
  private readonly counts = { tokens: 0, unknownTokens: 0, inEntities: 0 };
  private readonly unknown = new Tally();
  private readonly inexact = new Tally();

  /** Without a tokenizer, checks against the one that training from scratch would build. */
  constructor(
    private readonly name = SCRATCH,
    private tokenizer?: Tokenizer,
  ) {}

  async add(documents: Document[]): Promise<void> {
    this.waiting.push(documents);
    for (const { text } of documents) this.waitingCharacters += text.length;
    if (this.tokenizer || this.waitingCharacters >= VOCABULARY_CHARACTERS) await this.flush();
  }

  private async flush(): Promise<void> {
    const documents = this.waiting.splice(0).flat();
    // The real scratch vocabulary has every character, so what this one lacks later is no finding.
    const coversText = this.name !== SCRATCH || !this.tokenizer;
    this.tokenizer ??= (await scratchModel(documents.map(({ text }) => text))).tokenizer;
    const tags = tagNames(
      new Set(documents.flatMap(({ spans }) => spans.map(({ label }) => label))),
    );
    const outside = tags.indexOf('O');
    const { encode, special } = this.tokenizer;
    for (const { text, spans } of documents) {
      const tokens = encode(text);
      const { ids, starts, ends } = tokens;
      const tagged = spans.length > 0 ? spansToTags(tokens, spans, tags) : undefined;
      for (const span of tagged?.inexact ?? []) this.inexact.add(() => describeSpan(text, span));
      this.counts.tokens += ids.length;
      for (let at = -1; coversText && (at = ids.indexOf(special.unknown, at + 1)) >= 0;) {
        this.counts.unknownTokens++;
        if (tagged && tagged.tagIds[at] !== outside) this.counts.inEntities++;
        this.unknown.add(() => excerpt(text.slice(starts[at], ends[at]), 20));
      }
    }
  }

  async report(): Promise<TokenHealth> {
    await this.flush();
    const { tokens, unknownTokens, inEntities } = this.counts;
    const percent = (100 * unknownTokens) / tokens;
    const findings = [
      ...this.unknown.finding('unknown-tokens', { percent, inEntities }),
      ...this.inexact.finding('boundaries-in-tokens'),
    ];
    return { tokenizer: this.name, tokens, unknownTokens, findings };
  }
}
