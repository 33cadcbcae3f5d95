import { formatCount } from '../../format.ts';
import type { maskingWording } from '../masking.ts';
import type { modelWording as english } from '../model.ts';
import { inChinese, list } from './quoting.ts';

const FAMILIES = '请选择 BERT、ERNIE、ELECTRA、DistilBERT、RoBERTa 或 XLM-RoBERTa 模型。';
const FETCH_AGAIN = '请重新下载。';
const OWN_TOKENIZER = '请使用与权重配套的分词器文件。';

export const modelWording: typeof english & typeof maskingWording = {
  'model-config-missing': () => '模型缺少 config.json。请选择完整的模型文件夹或它的 zip 包。',
  'model-ambiguous': ({ folders }) => `这里有多个模型：${list(folders)}。请选择其中一个文件夹。`,
  'weights-missing': () =>
    '模型缺少权重。请把 model.safetensors 或 pytorch_model.bin 放入文件夹。TensorFlow 和 Paddle 的权重需要先转换。',
  'shard-missing': ({ shard }) => `缺少索引中列出的权重文件 ${shard}，请把它放入文件夹。`,
  'tokenizer-missing': () =>
    '模型缺少分词器。请加入其基座模型的 tokenizer.json、vocab.txt，或 vocab.json 和 merges.txt。SentencePiece 模型需要 tokenizer.json。',
  'lfs-pointer': () =>
    '这是 Git LFS 指针，不是文件本身。请在仓库中运行“git lfs pull”，或从文件页面下载。',
  'web-page': () =>
    '这是网页而不是模型文件，多半是错误页或登录页。请下载原始文件，或换一个下载源。',
  'model-file-damaged': ({ reason }) =>
    `文件已损坏，或内容与文件名不符（${inChinese(reason)}）。${FETCH_AGAIN}`,
  'weights-truncated': ({ tensor }) => `文件不完整，${tensor} 的数据被截断。${FETCH_AGAIN}`,
  'tensor-damaged': ({ tensor, reason }) =>
    `张量 ${tensor} 已损坏：${inChinese(reason)}。${FETCH_AGAIN}`,
  'tensor-type': ({ tensor, type }) =>
    `张量 ${tensor} 的类型是 ${type}。请使用未量化的权重：f32、f16 或 bf16。`,
  'pickle-names-code': ({ name }) =>
    `此文件要求执行 ${name}，而单纯的权重不需要这样做。没有执行任何代码。如果信任此文件，请把它的 state_dict 另存为 safetensors。`,
  'decoder-model': ({ name }) => `${name} 是生成式模型，而 Tagsmith 训练的是编码器。${FAMILIES}`,
  'model-unsupported': ({ feature }) => `Tagsmith 不支持：${inChinese(feature)}。${FAMILIES}`,
  'model-config-invalid': ({ setting, reason }) =>
    `${setting} 无效（${inChinese(reason)}）。请使用与权重配套的文件。`,
  'weight-missing': ({ tensors }) =>
    `权重中缺少 ${list(tensors)}。请确认 config.json 和权重属于同一个模型。`,
  'weight-shape': ({ tensor, found, expected }) =>
    `${tensor} 的形状是 [${found}]，按 config.json 应为 [${expected}]。请确认两者属于同一个模型。`,
  'vocabulary-misfit': ({ tokens, rows }) =>
    `分词器的词表大小是 ${tokens}，而权重对应 ${rows}。${OWN_TOKENIZER}`,
  'special-token-missing': ({ token }) => `词表中没有 ${token}。${OWN_TOKENIZER}`,

  'model-id-invalid': ({ id }) => `“${id}”不是模型 ID。ID 形如 google-bert/bert-base-chinese。`,
  'model-source-invalid': ({ baseUrl }) =>
    `“${baseUrl}”不是网址。下载源形如 https://modelscope.cn。`,
  'model-not-found': ({ url, status }) =>
    `${url} 返回 ${status}：模型不存在或未公开。请检查 ID、换一个下载源，或自行下载模型文件夹后拖入。`,
  'download-failed': ({ url, reason }) =>
    `无法下载 ${url}（${reason}）。可以重试（支持断点续传）、换一个下载源，或自行下载模型文件夹后拖入。`,

  'export-without-head': () => '此模型没有训练过的任务头，无法导出。请先训练。',
  'onnx-too-large': () => '此模型超过了单个 ONNX 文件 2 GB 的上限，请改为导出 safetensors。',

  'weights-unused': ({ tensors }) => `训练用不到这些权重，已略过：${list(tensors)}。`,
  'vocabulary-small': ({ tokens, rows }) =>
    `分词器的词表大小是 ${tokens}，而权重可容纳 ${rows}。请确认分词器文件与权重配套。`,
  'lower-casing': () =>
    '词表中没有大写字母，因此文本会先转为小写再输入模型。实体保留原有大小写，导出的分词器也同样处理。',
  'head-new': ({ replaced }) =>
    replaced.length > 0
      ? `模型原有的标签（${list(replaced)}）与你的都不相同，因此会训练新的 NER 头。`
      : '模型没有 NER 头，因此会新训练一个。',
  'head-kept': ({ added }) =>
    '沿用模型已训练的 NER 头' + (added.length > 0 ? `，并为 ${list(added)} 新增输出。` : '。'),

  'nothing-but-words-to-mask': () => '这些文本没有标注实体，也没有词表，因此按全词掩码。',
  'phrases-unused': () =>
    '按 token 掩码时不使用自定义词表。要整体掩码其中的词，请按全词或实体掩码。',
  'too-many-phrases': ({ limit }) =>
    `自定义词表最多 ${formatCount(limit)} 条。只需保留领域术语，常用词会自动识别。`,
  'masking-without-mlm': ({ flag }) =>
    `${flag} 只用于继续预训练。请去掉它，或配合“tagsmith train mlm”使用。`,
  'generator-without-discriminator': () =>
    '生成器只用于继续预训练 ELECTRA 判别器，而此模型不是判别器。请去掉生成器。',
  'not-a-generator': () =>
    '这个生成器没有 MLM 头。请选择与判别器一同发布的模型，其名称通常以“generator”结尾。',
  'generator-misfit': () =>
    '生成器与判别器的词表或嵌入维度不同，无法共享词嵌入。请选择与此判别器一同发布的生成器，或用“scratch”新建一个。',
  'generator-found': ({ name }) => `生成器为 ${name}。`,
  'generator-not-found': ({ name }) =>
    `无法加载配套的生成器 ${name}，它产生的替换比新建的生成器更难分辨。如需使用，请在“模型”页添加它，然后开始新的训练。`,
  'replaced-token-detection': () =>
    'ELECTRA 通过识别被生成器替换的 token 来继续预训练。它的损失是生成器损失加上自身损失的 50 倍，不能与其他模型比较。困惑度是生成器的。',
  'warming-generator': ({ steps }) =>
    `生成器是新建的，或效果与随机猜测相当，因此先单独训练 ${formatCount(steps)} 步。`,
  'onnx-discriminator': () =>
    '继续预训练后的 ELECTRA 判别器导出为 ONNX 没有用处。请先训练 NER，或导出 safetensors。',
};
