export type ModelLanguage = 'zh' | 'en' | 'multilingual';

export interface CatalogueModel {
  /** On huggingface.co. Other sources may spell it differently. */
  id: string;
  name: string;
  language: ModelLanguage;
  /** An SPDX id, or `Unknown`. */
  licence: string;
  /** The download, roughly. */
  bytes: number;
  layers: number;
  hiddenSize: number;
  intermediateSize: number;
}

export const MODEL_SOURCES = [
  { name: 'Hugging Face', baseUrl: 'https://huggingface.co' },
  { name: 'ModelScope', baseUrl: 'https://modelscope.cn' },
];

type Row = [
  id: string,
  name: string,
  licence: string,
  megabytes: number,
  layers: number,
  width: number,
];

/** The first of each language is its default. */
// prettier-ignore
const rows: Record<ModelLanguage, Row[]> = {
  zh: [
    ['hfl/chinese-electra-180g-small-discriminator', 'Chinese ELECTRA small', 'Apache-2.0', 49, 12, 256],
    ['hfl/rbt3', 'Chinese RoBERTa, 3 layers', 'Apache-2.0', 156, 3, 768],
    ['google-bert/bert-base-chinese', 'Chinese BERT', 'Apache-2.0', 412, 12, 768],
    ['hfl/chinese-roberta-wwm-ext', 'Chinese RoBERTa', 'Apache-2.0', 412, 12, 768],
    ['hfl/chinese-macbert-base', 'MacBERT', 'Apache-2.0', 412, 12, 768],
    ['nghuyong/ernie-1.0-base-zh', 'ERNIE 1.0', 'Unknown', 402, 12, 768],
  ],
  en: [
    ['sentence-transformers/all-MiniLM-L6-v2', 'MiniLM, 6 layers', 'Apache-2.0', 91, 6, 384],
    ['distilbert/distilbert-base-uncased', 'DistilBERT uncased', 'Apache-2.0', 268, 6, 768],
    ['google-bert/bert-base-cased', 'BERT cased', 'Apache-2.0', 436, 12, 768],
    ['FacebookAI/roberta-base', 'RoBERTa', 'MIT', 499, 12, 768],
  ],
  multilingual: [
    ['sentence-transformers/paraphrase-multilingual-MiniLM-L12-v2', 'Multilingual MiniLM', 'Apache-2.0', 480, 12, 384],
    ['google-bert/bert-base-multilingual-cased', 'Multilingual BERT', 'Apache-2.0', 716, 12, 768],
    ['FacebookAI/xlm-roberta-base', 'XLM-RoBERTa', 'MIT', 1125, 12, 768],
  ],
};

export const MODEL_CATALOGUE: CatalogueModel[] = Object.entries(rows).flatMap(
  ([language, models]) =>
    models.map(([id, name, licence, megabytes, layers, hiddenSize]) => ({
      id,
      name,
      language: language as ModelLanguage,
      licence,
      bytes: megabytes * 1e6,
      layers,
      hiddenSize,
      intermediateSize: 4 * hiddenSize,
    })),
);

/** A corpus in neither Chinese nor English gets the multilingual default. */
export const defaultModel = (language: string): CatalogueModel =>
  MODEL_CATALOGUE.find((model) => model.language === language) ?? defaultModel('multilingual');
