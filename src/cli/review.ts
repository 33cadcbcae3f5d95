// Lists a file's documents, the likeliest wrong label first.
import type { Command } from 'commander';
import { toEntities } from '../corpus/entities.ts';
import type { CorpusStream } from '../corpus/read.ts';
import { disagreements, excerptOf } from '../evaluate/errors.ts';
import type { Document, Span } from '../recipe/document.ts';
import { formatCount } from '../recipe/format.ts';
import { describeProblem, toProblem } from '../recipe/problem.ts';
import type { Endpoint } from '../recipe/review.ts';
import { rankDocuments, type Suspect } from '../workflows/ranking.ts';
import { askOpinion, completionsUrl } from '../workflows/second-opinion.ts';
import { wholeNumber } from './arguments.ts';
import { bracketed } from './bracketed.ts';
import { readOptionsOf, reportingProblems, streamCorpusPaths } from './corpus-files.ts';
import { loadPredictor, MODEL_OPTION, modelCommand, showDocumentsDone } from './model-command.ts';
import { print, printable, say } from './terminal.ts';

/** How many are shown, and asked about, unless `--top` says otherwise. */
const TOP = 20;
const SHOWN_DIFFERENCES = 5;
const NAME_WIDTH = 9;
const SHOWN_CHARACTERS = 300;
const KEY_VARIABLE = 'TAGSMITH_ASK_KEY';

interface Entry extends Suspect {
  document: Document;
  opinion?: Span[];
}

/** A row that could not be read keeps its place, so that an index finds its row in the file. */
async function readWithRows({ files, batches }: CorpusStream): Promise<[Document[], number[]]> {
  const rows: number[][] = [];
  async function* noted(): CorpusStream['batches'] {
    for await (const batch of batches) {
      rows.push(batch.rows ?? []);
      yield batch;
    }
  }
  const documents: Document[][] = [];
  for await (const batch of reportingProblems({ files, batches: noted() })) documents.push(batch);
  return [documents.flat(), rows.flat()];
}

/** A reply that cannot be used costs only its own document. */
async function addOpinions(entries: Entry[], endpoint: Endpoint, types: string[]): Promise<void> {
  say(
    `Sending the text of ${formatCount(entries.length)} documents, and the names of the types, to ${completionsUrl(endpoint.url).host}.`,
  );
  let discarded = 0;
  for (const [done, entry] of entries.entries()) {
    showDocumentsDone(done, entries.length);
    const { text, file, line } = entry.document;
    try {
      const opinion = await askOpinion(endpoint, { text, types });
      entry.opinion = opinion.spans;
      discarded += opinion.discarded;
    } catch (error) {
      const problem = toProblem(error);
      if (!problem.code.startsWith('opinion-')) throw error;
      say(describeProblem({ ...problem, file, line }));
    }
  }
  if (discarded > 0)
    say(`Left out of the replies, as not in the text or of no known type: ${discarded}.`);
}

/** A short document whole; of a long one, the first places where the labels are disputed. */
function describe({ index, document, predicted, opinion }: Entry): string {
  const views = Object.entries({ model: predicted, ...(opinion && { opinion }) });
  const line = (name: string, text: string, spans: Span[]): string =>
    `${name}:`.padEnd(NAME_WIDTH) + bracketed(text, spans);
  const differences = ([name, spans]: [string, Span[]]): string[] => {
    const all = disagreements(document.spans, spans);
    const shown = all
      .slice(0, SHOWN_DIFFERENCES)
      .map((error) => excerptOf({ ...error, document }))
      .flatMap((at) => [line('labels', at.text, at.gold), line(name, at.text, at.predicted)]);
    return [...shown, `Differences from the ${name}: ${formatCount(all.length)}`];
  };
  const lines =
    document.text.length > SHOWN_CHARACTERS
      ? views.flatMap(differences)
      : [['labels', document.spans] as const, ...views].map(([name, spans]) =>
          line(name, document.text, spans),
        );
  const heading = `Index ${index}: ${document.file}, line ${document.line}`;
  return printable([heading, ...lines].join('\n  '));
}

const toJson = ({ document, predicted, opinion, ...scores }: Entry): object => ({
  ...scores,
  ...{ id: document.id, file: document.file, line: document.line, text: document.text },
  entities: toEntities(document.text, document.spans),
  predicted: toEntities(document.text, predicted),
  opinion: opinion && toEntities(document.text, opinion),
});

export const reviewCommand = (): Command =>
  modelCommand('review', 'labelled.jsonl --top 50')
    .description('rank documents: likeliest wrong label first, or least certain if unlabelled')
    .requiredOption(...MODEL_OPTION)
    .option('--json', 'print JSON')
    .option('--top <count>', `how many to list (default: ${TOP}; as JSON, all)`, wholeNumber(1))
    .optionsGroup(`A second opinion, which sends text away (a key goes in ${KEY_VARIABLE}):`)
    .option('--ask <url>', `an OpenAI-compatible endpoint, asked about the top ${TOP} or --top`)
    .option('--ask-model <name>', 'the model that it should use')
    .action(async (files, { model, json, top, ask, askModel }, command) => {
      if (!ask !== !askModel) throw new Error('Give --ask and --ask-model together.');
      if (ask) completionsUrl(ask);
      const corpus = await streamCorpusPaths(files, readOptionsOf(command));
      const [documents, rows] = await readWithRows(corpus);
      const suspects = await rankDocuments(await loadPredictor(model), documents, (share) =>
        showDocumentsDone(Math.round(share * documents.length), documents.length),
      );
      const entries = suspects
        .slice(0, top ?? (json ? undefined : TOP))
        .map(({ index, ...rest }) => ({ index: rows[index], ...rest, document: documents[index] }));
      if (ask) {
        const spans = suspects.flatMap(({ index, predicted }) => [
          ...documents[index].spans,
          ...predicted,
        ]);
        const types = [...new Set(spans.map(({ label }) => label))].sort();
        const endpoint = { url: ask, model: askModel, key: process.env[KEY_VARIABLE] };
        await addOpinions(entries.slice(0, top ?? TOP), endpoint, types);
      }
      await print(
        json
          ? JSON.stringify({ suspects: entries.map(toJson) })
          : entries.map(describe).join('\n\n'),
      );
    });
