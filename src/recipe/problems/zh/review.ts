import { formatCount } from '../../format.ts';
import type { reviewWording as english } from '../review.ts';

export const reviewWording: typeof english = {
  'no-gold-entities': () =>
    '没有可作为标准答案的实体。请选择有标注的数据，或直接对这些文本做预测。',
  'bad-pattern': ({ reason }) =>
    `这不是合法的正则表达式（${reason}）。要匹配括号等符号本身，请在前面加 \\。`,
  'word-list-empty': () => '词表是空的。请每行写一个词，类型（如有）写在第二列。',
  'word-list-types': ({ types, example }) =>
    `词表第二列有 ${formatCount(types)} 种取值，如“${example}”，不像是实体类型。` +
    '请在首行写上列名“word”和“type”，或给含逗号的词加引号。',
  'word-left-out': ({ text, limit }) =>
    `“${text}”未导入：词的长度应为 1 至 ${limit} 个字符，并且要像其他行一样有类型。`,
  'word-with-two-types': ({ word, kept, other }) =>
    `“${word}”同时列为 ${kept} 和 ${other}，将标注为 ${kept}。`,
  'entities-not-held': () => '识别结果已不在内存中，请重新识别。',
  'nothing-reviewed': () => '还没有审核过任何文本。请先标注或确认几条。',
  'no-shared-test-set': () =>
    '之前的模型在这些文本上都训练过，无法用它们比较两个模型。请比较随机种子相同的训练。',
  'endpoint-invalid': () =>
    '接口地址必须以 http:// 或 https:// 开头，且不含账号密码，通常以 /v1 结尾。',
  'endpoint-unreachable': ({ host }) =>
    `${host} 没有响应。请检查地址和密钥，确认服务正在运行且没有重定向。` +
    '服务还必须允许本页面的跨域请求（Ollama 请设置 OLLAMA_ORIGINS）。',
  'endpoint-refused': ({ host, status, reason }) =>
    `${host} 返回 ${status}（${reason}）。请检查地址、模型名称和密钥。`,
  'opinion-unreadable': () => '接口的回复中没有实体列表。请重试，或换用更大的模型。',
  'opinion-text-too-long': ({ limit }) =>
    `没有发送任何内容：询问大模型的文本最长 ${formatCount(limit)} 个字符。`,
};
