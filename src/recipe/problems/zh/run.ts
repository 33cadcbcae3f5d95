import { formatCount } from '../../format.ts';
import type { adaptWording } from '../adapt.ts';
import type { runWording as english } from '../run.ts';
import { inChinese } from './quoting.ts';

const SPLITS: Record<string, string> = { dev: '验证集', test: '测试集' };

export const runWording: typeof english & typeof adaptWording = {
  unexpected: ({ reason }) => `出现了意外错误：${reason}`,
  'bad-recipe': ({ setting, reason }) => `设置 ${setting} 无效：${inChinese(reason)}。`,
  'no-webgpu': () =>
    '这里无法使用 WebGPU，Tagsmith 改用 CPU 运行，会慢很多倍。' +
    '要启用 WebGPU，请使用最新的 Chrome、Edge 或 Safari，打开硬件加速，并更新显卡驱动。' +
    '在 Linux 上，请安装 Vulkan 驱动并开启 chrome://flags/#enable-unsafe-webgpu。',
  'gpu-failed': ({ reason }) => `GPU 出错：${reason}。请重试，训练会从最近的检查点继续。`,
  'gpu-out-of-memory': () =>
    '显存不足。请关闭其他占用 GPU 的程序、冻结底部几层、缩短窗口长度，或换用更小的模型。',
  'smaller-micro-batches': ({ tokens }) =>
    `显存紧张，每个批次会拆成每份 ${formatCount(tokens)} 个 token 做梯度累积，结果不变。`,
  'nothing-to-train': () => '没有可训练的文本。请添加数据，或确认它们没有全部分到验证集或测试集。',
  'nothing-to-score': () => '没有可评估的文本，请添加数据。',
  'no-training-entities': ({ documents }) =>
    `训练数据有 ${formatCount(documents)} 个句子但没有实体，NER 无从学起。请使用有标注的语料，或用这份语料训练 MLM。`,
  'texts-in-training': ({ split, documents }) =>
    `${SPLITS[split]}中有 ${formatCount(documents)} 条文本也出现在训练集中，分数会虚高。仍按原有划分使用。`,
  'held-out-of-mlm': ({ documents }) =>
    `MLM 不使用后续阶段用于评估的 ${formatCount(documents)} 条文本。`,
  'scored-on-sample': ({ scored, documents }) =>
    `为了不超出时间预算，MLM 只在 ${formatCount(documents)} 条留出文本中的 ${formatCount(scored)} 条上评估。`,
  'labels-not-trained': ({ labels }) =>
    `${labels.join('、')} 没有出现在训练集中，模型学不到。这些实体计为漏报。`,
  'spans-off-tokens': ({ spans, example }) =>
    `训练集中有 ${formatCount(spans)} 个实体的边界落在 token 内部，无法精确标注，如“${example}”。已改为标注整个 token。`,
  'unknown-in-entities': ({ spans, example }) =>
    `训练集中有 ${formatCount(spans)} 个实体含有词表之外的字符，如“${example}”。模型仍能借助上下文学习它们，但换用这种语言的模型效果更好。`,
  'texts-without-tokens': ({ documents }) =>
    `有 ${formatCount(documents)} 条文本分词后没有可学习的内容，不参与训练。`,
  'warming-mlm-head': ({ steps }) =>
    `此模型没有训练过的 MLM 头，因此先冻结编码器，单独训练 MLM 头 ${formatCount(steps)} 步。`,
  'too-many-frozen': ({ frozen, layers }) =>
    `模型只有 ${layers} 层，无法冻结 ${frozen} 层。请调小。`,
  diverged: ({ step }) => `损失在第 ${step} 步发散（不再是有限值）。请降低学习率后重新训练。`,
  'kept-earlier-epoch': ({ step }) =>
    `损失在第 ${step} 步发散，训练已停止，保留了此前最好的一轮。降低学习率可能效果更好。`,
  'predicts-nothing': () =>
    '模型没有识别出验证集中的任何实体。请确认标注位置正确、模型适合这种语言，或增加样本。',
  'nothing-yet': ({ steps }) =>
    `训练 ${formatCount(steps)} 步后，模型还没有识别出验证集中的任何实体。步数太少，请训练更久。`,
  'nothing-at-rate': ({ rate, usual }) =>
    `模型没有识别出验证集中的任何实体，可能是因为学习率 ${rate} 与此模型常用的 ${usual} 相差太远。请使用默认值。`,
  'checkpoint-skipped': () =>
    '没有空间保存检查点。训练仍在继续，但中断后只能从更早的检查点恢复。请释放一些磁盘空间。',
  'other-checkpoint': () =>
    '这个检查点属于设置、数据或模型不同的另一次训练。请改回原样，或从头开始训练。',
  'no-ner-head': () => '此模型没有实体标签。请先做 NER 微调，或选择已微调的模型。',
  'no-mlm-head': () => '此模型不能做完形填空，请先用 MLM 训练。',
  'no-mask-in-text': () => '请在需要模型填空的位置写上 [MASK]。',

  'held-out-cut': ({ documents }) =>
    `已从 ${formatCount(documents)} 条较长的文本中剔除后续阶段用于评估的内容，MLM 使用其余部分。`,
  'texts-selected': ({ method, picked, distinct, given, samples }) =>
    `从 ${formatCount(distinct)} 条不重复的文本（去重前 ${formatCount(given)} 条）中` +
    `${method === 'random' ? '随机选出' : '选出与任务最相近的'} ${formatCount(picked)} 条。` +
    samples.map(({ task, picked }) => `\n“${task}” → “${picked}”`).join(''),
  'nothing-to-adapt-on': () =>
    '没有可用于继续预训练的文本：它们全是后续阶段的验证或测试文本，或者与任务没有共同的词。请添加其他文本。',
  'no-task-to-follow': () =>
    'select 和 taskText 只能用于后面还有其他阶段的 MLM 阶段。请添加后续阶段，或去掉这两项设置。',
  'stage-reused': ({ stage }) =>
    `第 ${stage} 阶段复用了此前模型、数据、设置和随机种子都相同的训练。`,
  'no-loss-without-head': () =>
    '此模型没有训练过的 MLM 头，无法用 MLM 损失衡量语料的陌生程度，请参考词汇重合度。继续预训练不受影响：会先训练 MLM 头。',
  'not-ner-recipe': ({ name }) => `${name} 不以 NER 结束，没有可比较的 F1。请添加 NER 阶段。`,
  'no-test-entities': ({ name }) => `${name} 没有含实体的测试集，无从比较。请添加测试数据。`,
  'comparison-deleted': () => '这组对比实验已被删除，请新建一组。',
  'comparison-data-changed': () => '测试集在对比开始后有改动，新的分数不再可比。请新建一组对比。',
  'other-test-split': ({ name, first }) =>
    `${name} 与 ${first} 的测试集不同。请使用相同的 NER 数据和随机种子。`,
};
