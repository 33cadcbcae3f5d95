const list = (items: string[], most = 6): string =>
  items.slice(0, most).join(', ') + (items.length > most ? ` and ${items.length - most} more` : '');

const FAMILIES = 'BERT, ERNIE, ELECTRA, DistilBERT, RoBERTa or XLM-RoBERTa';
const FETCH_AGAIN = 'Download the file again.';

export const modelWording = {
  'model-config-missing': () =>
    'The model has no config.json. Choose the whole model folder, or a zip of it.',
  'model-ambiguous': (facts: { folders: string[] }) =>
    `There are several models here: ${list(facts.folders)}. Choose one of those folders.`,
  'weights-missing': () =>
    'The model has no weights. Add model.safetensors or pytorch_model.bin to its folder. TensorFlow and Paddle checkpoints must be converted first.',
  'shard-missing': (facts: { shard: string }) =>
    `This index names the weight file ${facts.shard}, which is missing. Add it to the folder.`,
  'tokenizer-missing': () =>
    'The model has no tokenizer. Add tokenizer.json, vocab.txt, or vocab.json and merges.txt, from the model it was trained from. A SentencePiece model needs its tokenizer.json.',
  'lfs-pointer': () =>
    'This is a Git LFS pointer, not the file itself. Run "git lfs pull" in the clone, or download the file from its page.',
  'web-page': () =>
    'This is a web page, not a model file: probably an error or sign-in page. Download the raw file, or use another source.',
  'model-file-damaged': (facts: { reason: string }) =>
    `This file is damaged or is not what its name says (${facts.reason}). ${FETCH_AGAIN}`,
  'weights-truncated': (facts: { tensor: string }) =>
    `This file ends before the data of ${facts.tensor} does. ${FETCH_AGAIN}`,
  'tensor-damaged': (facts: { tensor: string; reason: string }) =>
    `The tensor ${facts.tensor} is damaged: ${facts.reason}. ${FETCH_AGAIN}`,
  'tensor-type': (facts: { tensor: string; type: string }) =>
    `The tensor ${facts.tensor} is of type ${facts.type}. Use weights that are not quantised: f32, f16 or bf16.`,
  'pickle-names-code': (facts: { name: string }) =>
    `This file asks to run ${facts.name}, which plain weights never need. Nothing was run. If you trust the file, save its state_dict as safetensors.`,
  'decoder-model': (facts: { name: string }) =>
    `${facts.name} generates text, and Tagsmith trains encoders. Choose a ${FAMILIES} model.`,
  'model-unsupported': (facts: { feature: string }) =>
    `Tagsmith does not support ${facts.feature}. Choose a ${FAMILIES} model.`,
  'model-config-invalid': (facts: { setting: string; reason: string }) =>
    `${facts.setting} is not valid: ${facts.reason}. Use the file that came with the weights.`,
  'weight-missing': (facts: { tensors: string[] }) =>
    `The weights lack ${list(facts.tensors)}. Check that config.json and the weights belong to one model.`,
  'weight-shape': (facts: { tensor: string; found: number[]; expected: number[] }) =>
    `${facts.tensor} has the shape [${facts.found}], but config.json implies [${facts.expected}]. Check that both belong to one model.`,
  'vocabulary-misfit': (facts: { tokens: number; rows: number }) =>
    `The tokenizer has ${facts.tokens} tokens, but the weights are for ${facts.rows}. Use the tokenizer files that came with the weights.`,
  'special-token-missing': (facts: { token: string }) =>
    `The vocabulary has no ${facts.token}. Use the tokenizer files that came with the weights.`,

  'model-id-invalid': (facts: { id: string }) =>
    `"${facts.id}" is not a model id. An id looks like google-bert/bert-base-chinese.`,
  'model-source-invalid': (facts: { baseUrl: string }) =>
    `"${facts.baseUrl}" is not a web address. A model source looks like https://modelscope.cn.`,
  'model-not-found': (facts: { url: string; status: number }) =>
    `${facts.url} answered ${facts.status}: the model is not there, or is private. Check its id, try another source, or download its folder and use that.`,
  'download-failed': (facts: { url: string; reason: string }) =>
    `Could not download ${facts.url} (${facts.reason}). Try again to carry on from where it stopped, try another source, or download the model's folder and use that.`,

  'export-without-head': () =>
    'This model has no trained head, so there is nothing to export. Train it first.',
  'onnx-too-large': () =>
    'This model is larger than the 2 GB that one ONNX file holds. Export safetensors instead.',

  'weights-unused': (facts: { tensors: string[] }) =>
    `Training does not need these weights, so they are left out: ${list(facts.tensors)}.`,
  'vocabulary-small': (facts: { tokens: number; rows: number }) =>
    `The tokenizer has ${facts.tokens} tokens, but the weights have room for ${facts.rows}. Check that the tokenizer files came with these weights.`,
  'lower-casing': () =>
    'The vocabulary has no capital letters, so text is lower-cased before the model sees it. Entities keep their case, and the exported tokenizer does the same.',
  'head-new': (facts: { replaced: string[] }) =>
    facts.replaced.length > 0
      ? `The model's labels (${list(facts.replaced)}) are none of yours, so a new NER head is trained.`
      : 'The model has no NER head, so a new one is trained.',
  'head-kept': (facts: { added: string[] }) =>
    "The model's trained NER head is kept" +
    (facts.added.length > 0 ? `, with new outputs for ${list(facts.added)}.` : '.'),
};
