// The model card. It names no file and quotes no text, since cards get published.
import type { Splits } from '../recipe/document.ts';
import type { Metrics, Scores, SpanScores, StageMetrics } from '../recipe/events.ts';
import { formatCount, formatPercent } from '../recipe/format.ts';
import { MODEL_CATALOGUE } from '../recipe/model-catalogue.ts';
import type { Recipe, Stage } from '../recipe/recipe.ts';
import { isDiscriminator } from './generator.ts';
import type { Model } from './model.ts';

const kinds = {
  ner: {
    title: 'Named-entity recognition',
    task: 'token-classification',
    options: ', aggregation_strategy="simple"',
  },
  mlm: { title: 'Masked language modelling', task: 'fill-mask', options: '' },
  detection: { title: 'Replaced-token detection', task: 'feature-extraction', options: '' },
};

const DECODING = `The scores below are for the likeliest sequence of tags in which every I- follows a B- or I- of its type. The pipeline takes each token's likeliest tag instead, which usually scores lower. This decodes as Tagsmith does:

\`\`\`python
import torch

def decode(logits, id2label):
    """logits: [tokens, tags] for one text, without its first and last special tokens."""
    tags = [id2label[id] for id in range(len(id2label))]
    barred = [[tag[:2] == "I-" and tag[2:] != last[2:] for tag in tags] for last in ["O", *tags]]
    moves = -1e9 * torch.tensor(barred)
    scores, origins = logits[0] + moves[0], []
    for row in logits[1:]:
        scores, origin = (scores[:, None] + moves[1:] + row).max(0)
        origins.append(origin)
    path = [int(scores.argmax())]
    for origin in reversed(origins):
        path.append(int(origin[path[-1]]))
    return [tags[id] for id in reversed(path)]
\`\`\``;

/** Labels are the user's own, and must stay text in Markdown. */
const plain = (text: string): string =>
  text.replace(/\s+/g, ' ').replace(/[\\`*_[\]<>|&~:@]/g, '\\$&');

const table = (header: string[], rows: (string | number)[][]): string =>
  [header, header.map(() => '---'), ...rows].map((row) => `| ${row.join(' | ')} |`).join('\n');

const spanRow = (name: string, scores: Partial<SpanScores>): string[] => [
  name,
  ...[scores.precision, scores.recall, scores.f1].map((score = 0) => formatPercent(score)),
  formatCount(scores.support ?? 0),
];

function scoresText(split: string, scores: Scores | undefined): string[] {
  if (!scores) return [];
  if (!scores.by_label) return [`Perplexity on ${split}: ${scores.perplexity?.toFixed(2)}`];
  const rows = Object.entries(scores.by_label).map(([label, row]) => spanRow(plain(label), row));
  return [
    table(
      [`On ${split}`, 'Precision', 'Recall', 'F1', 'Entities'],
      [spanRow('**All**', scores), ...rows],
    ),
  ];
}

function stageText(
  { objective, data, phrases, select, ...settings }: Stage,
  splits: Splits,
  metrics: StageMetrics,
): string[] {
  const counts = (['train', 'dev', 'test'] as const).map(
    (name) => `${formatCount(splits[name].length)} ${name}`,
  );
  const stated = Object.entries({
    ...settings,
    phrases: phrases?.length,
    select: select && `${select.k} ${select.method}`,
  }).filter(([, value]) => value !== undefined);
  return [
    `## ${objective === 'mlm' ? 'Adaptation' : kinds.ner.title}`,
    `Documents: ${counts.join(', ')}. Steps: ${formatCount(metrics.steps)}.`,
    table(['Setting', 'Value'], stated as [string, number][]),
    ...scoresText('dev', metrics.dev),
    ...scoresText('test', metrics.test),
  ];
}

function originText({ model }: Recipe, licence: string | undefined): string {
  if (model.source === 'scratch') return 'from scratch';
  const name = model.source === 'hub' ? plain(model.id) : 'a local model';
  return `from ${name}, whose licence ${licence ? `is ${licence}` : 'also applies to this one'}`;
}

/** README.md for the model of the last stage in `metrics`. `splits` has one entry a stage. */
export function modelCard(model: Model, recipe: Recipe, splits: Splits[], metrics: Metrics): Blob {
  const detects = metrics.objective === 'mlm' && isDiscriminator(model);
  const { task, title, options } = kinds[detects ? 'detection' : metrics.objective];
  const base = recipe.model.source === 'hub' ? recipe.model.id : undefined;
  const licence = MODEL_CATALOGUE.find(({ id }) => id === base)?.licence;
  const facts = {
    library_name: 'transformers',
    pipeline_tag: task,
    base_model: base,
    license: licence?.toLowerCase(),
  };
  const header = Object.entries(facts).flatMap(([key, value]) =>
    value ? `${key}: ${JSON.stringify(value)}` : [],
  );
  const { tokenizerDefinition: tokenizer } = model;
  const lowerCases = tokenizer.type === 'WordPiece' && tokenizer.lowercase;

  const paragraphs = [
    ['---', ...header, '---'].join('\n'),
    `# ${title}`,
    `Trained with Tagsmith ${originText(recipe, licence)}. Seed: ${recipe.seed}. The tokenizer ${lowerCases ? 'lower-cases text' : 'keeps case'}.`,
    `\`\`\`python\nfrom transformers import pipeline\n\nmodel = pipeline("${task}", model="path/to/this/folder"${options})\n\`\`\``,
    ...(metrics.objective === 'ner' ? [DECODING] : []),
    ...[...metrics.earlier_stages, metrics].flatMap((stageMetrics, stage) => {
      const { learningRate = model.defaults.learningRate, layerDecay = model.defaults.layerDecay } =
        recipe.stages[stage];
      return stageText(
        { ...recipe.stages[stage], learningRate, layerDecay },
        splits[stage],
        stageMetrics,
      );
    }),
  ];
  return new Blob([paragraphs.join('\n\n'), '\n']);
}
