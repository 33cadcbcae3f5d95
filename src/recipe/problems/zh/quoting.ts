// Facts are stored as the readers wrote them, and a few of those hold English.
const PHRASES: [RegExp, string][] = [
  [/, line (\d+)\)$/, '，第 $1 行)'],
  [/, (-?\d+) to (-?\d+)\)$/, '，$1 至 $2)'],
  [/ \((\S+) and (\S+)\)$/, ' ($1 和 $2)'],
  [/^the span \(/, '片段 ('],
  [/^A blank span /, '空白片段 '],
  [/^File format is not recognized$/, '无法识别文件格式'],
  [/^The corpus, once unpacked,$/, '语料解压后'],
  [/^The workbook, once unpacked,$/, '工作簿解压后'],
  [/^A single line or record$/, '单行或单条记录'],
  [/^it does not fit its storage$/, '形状与存储的数据不符'],
  [/^it holds NaN or infinity$/, '含有 NaN 或无穷大'],
  [/^layers with the weight (.+)/, '含有权重 $1 的层'],
  [/^the activation /, '激活函数 '],
  [/^Invalid value: Expected (\S+) but received (\S+)$/, '应当 $1，实际为 $2'],
  [/^Invalid integer: Received (\S+)$/, '应为整数，实际为 $1'],
];

export const inChinese = (fact: string): string =>
  PHRASES.reduce((text, [english, chinese]) => text.replace(english, chinese), fact);

export const list = (items: string[], most = 6): string =>
  items.slice(0, most).map(inChinese).join('、') +
  (items.length > most ? ` 等 ${items.length} 项` : '');
