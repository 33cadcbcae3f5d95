import { formatCount } from '../../format.ts';
import type { corpusWording as english } from '../corpus.ts';
import { inChinese, list } from './quoting.ts';

const leftOut = (row: string | undefined, reason: string): string =>
  `${row ? `记录 ${row} ` : '此行'}未导入：${reason}`;
const inRow = (row?: string): string => (row ? `记录 ${row}：` : '');

const KEEP = '如仍要导入，请勾选“保留未确认的行”。';

export const corpusWording: typeof english = {
  'file-missing': () => '找不到这个文件或文件夹，请检查路径。',
  'file-unreadable': ({ reason }) => `无法读取此文件（${reason}）。请确认文件完整，或重新导出。`,
  'file-not-text': () =>
    'Tagsmith 不支持这种文件。请另存为纯文本、CSV、JSON、xlsx 或 Parquet，也可以放在 zip 或 gzip 压缩包里。',
  'model-not-corpus': () => '这是模型，不是语料。请把它拖到“模型”页，或用于“批量预测”。',
  'file-not-data': () => '从文件名看，这是语料的说明文件，因此未导入。',
  'file-unlabelled': () =>
    '其他文件有标注而此文件没有，因此未导入，以免被当成不含实体的样本。如需使用其文本，请勾选“忽略标注”。',
  'file-empty': () => '此文件没有文本。请确认导出或下载已经完成。',
  'brat-text-missing': () => '这份 brat 标注缺少同名的 .txt 文件，请把两个文件一起添加。',
  'corpus-too-large': ({ what, megabytes }) =>
    `${inChinese(what)}超过了 ${formatCount(megabytes)} MB 的上限。请拆分数据，或抽样后使用。`,
  'archive-too-deep': ({ limit }) => `压缩包嵌套超过 ${limit} 层，请先解压。`,
  'corpus-empty': () => '没有可读取的文件。请选择文件，或一个非空的文件夹。',
  'corpus-missing': () => '这份语料已不在存储中，请重新添加文件。',
  'encoding-unknown': ({ encoding }) =>
    `没有名为 ${encoding} 的编码。请尝试 UTF-8、GBK、Big5 或 UTF-16LE。`,
  'encoding-unsure': ({ encoding }) =>
    `无法确定文件编码，已按 ${encoding} 读取。如果出现乱码，请另选编码。`,
  'encoding-damage': ({ count }) =>
    `${formatCount(count)} 条文本含有替换字符 U+FFFD，这是第一处。可能文本早已损坏，也可能需要另选编码。`,
  'above-header': ({ text }) => `“${text}”位于数据上方，已视为标题。`,
  'total-row': ({ text }) => `“${text}”已视为合计行，未导入。`,
  'column-missing': ({ column, columns }) => `没有 ${column} 这一列。可选：${columns.join('、')}。`,
  'text-column-missing': ({ columns }) =>
    `找不到文本列（现有：${columns.join('、')}）。请添加一列，或指定哪一列是文本。`,
  'labels-not-understood': ({ column }) =>
    `${column} 列既不是实体位置或标签序列，也不是文本中出现的字符串，因此按无标注文件读取。如果它确实是实体，请把它指定为实体列。`,
  'label-names-needed': ({ column, numbers }) =>
    `${column} 只有编号（${numbers.join('、')}），没有名称。请填写标签名称：从 0 起依次列出，如 O,B-PER,I-PER；或按编号列出，如 12=LOC,13=PER。`,
  'file-without-entities': ({ count }) =>
    `此文件有 ${formatCount(count)} 个句子但没有实体，无法用于训练 NER。请确认导出时包含了标注。`,
  'similar-types': ({ types }) =>
    `类型 ${types.join('、')} 只有大小写或标点不同。如果是同一类型，请合并。`,
  'url-invalid': () => '这不是网址。网址应以 http:// 或 https:// 开头。',
  'url-unreachable': ({ host }) =>
    `${host} 没有响应或连接中断。请检查地址和账号。服务器还必须允许跨域请求：ClickHouse 需加上 add_http_cors_header=1。`,
  'url-is-page': ({ host }) =>
    `${host} 返回的是网页而不是数据。请使用原始文件的地址，并确认是否需要登录。`,
  'url-refused': ({ host, status, reason }) =>
    `${host} 返回 ${status}：“${reason}”。请检查地址、查询、用户名和密码。`,

  'text-empty': ({ row }) => leftOut(row, '文本为空。'),
  'text-too-long': ({ row, limit }) =>
    leftOut(row, `文本超过 ${formatCount(limit)} 个字符的上限，请按段落拆分。`),
  'bad-json': ({ row, lastLine }) =>
    leftOut(row, `不是合法的 JSON 记录（至第 ${lastLine} 行），请检查引号和括号。`),
  'ragged-row': ({ row, cells, columns }) =>
    leftOut(row, `有 ${cells} 个单元格，而表格有 ${columns} 列。含分隔符或换行的文本请加引号。`),
  'bad-tag': ({ row, found }) =>
    leftOut(row, `“${found}”没有合法的标签。每个 token 都需要一个标签，如 O、B-PER 或 I-PER。`),
  'tag-count': ({ row, tokens, tags }) =>
    leftOut(row, `有 ${tokens} 个 token 和 ${tags} 个标签，两者应一一对应。`),
  'label-unnamed': ({ row, label }) => leftOut(row, `标签 ${label} 没有名称，请补到标签名称中。`),
  'bad-entity': ({ row, found }) =>
    leftOut(row, `${found} 不是实体。请给出起止位置和类型，或实体文本。`),
  'span-misplaced': ({ row, span }) =>
    leftOut(row, `${inChinese(span)} 与文本不符，请修正偏移量。`),
  'string-not-found': ({ row, entities }) =>
    leftOut(row, `文本中找不到 ${entities.join('、')}。请按原文写出实体，或将其删除。`),
  'strings-cross': ({ row, entity, other }) =>
    leftOut(row, `${entity} 与 ${other} 相互交叉，请只保留一个。`),
  'task-skipped': ({ row }) => leftOut(row, `标注员跳过或拒绝了它。${KEEP}`),
  'task-unannotated': ({ row }) => leftOut(row, `尚未标注。${KEEP}`),
  'annotators-disagree': ({ row, count }) => leftOut(row, `${count} 份标注不一致。${KEEP}`),

  'span-overlap': ({ inRow: row, span, kept, nested }) =>
    `${inRow(row)}${span} ${nested ? `嵌套在 ${kept} 中` : `与 ${kept} 重叠`}，已舍弃。`,
  'span-left-out': ({ inRow: row, span }) =>
    `${inRow(row)}${inChinese(span)} 与文本不符，已舍弃。请修正偏移量。`,
  'span-in-pieces': ({ span }) => `${inChinese(span)} 是不连续实体，序列标注无法表示，已舍弃。`,

  'rare-types': ({ count, least, examples }) =>
    `${formatCount(count)} 个类型的实体少于 ${least} 个，如 ${list(examples)}。请补充标注，或者合并、去掉这些类型。`,
  'overlapping-spans': ({ count, examples }) =>
    `舍弃了 ${formatCount(count)} 个重叠实体，如 ${list(examples)}。一个 token 只能有一个标签，因此保留较长的实体。要学习内层实体，可去掉外层类型另训一个模型。`,
  'inconsistent-strings': ({ count, examples }) =>
    `${formatCount(count)} 个字符串的标注前后不一，如 ${list(examples)}。请逐个搜索，确认差异是上下文造成的。`,
  'duplicate-texts': ({ count, examples }) =>
    `${formatCount(count)} 条文本与前面的重复，如 ${list(examples)}。自动划分会把它们分到一起。如果不想加大它们的权重，请去重。`,
  'conflicting-duplicates': ({ count, examples }) =>
    `${formatCount(count)} 条重复文本的标注与第一次不同，如 ${list(examples)}。请只保留正确的一份。`,
  'texts-in-two-splits': ({ count, examples }) =>
    `${formatCount(count)} 条文本同时出现在训练集和验证集或测试集中，如 ${list(examples)}。这会使分数虚高，请从一边删除。`,
  'unknown-tokens': ({ count, percent, inEntities, examples }) =>
    `有 ${formatCount(count)} 个 [UNK]（占 ${percent.toFixed(2)}%，其中 ${inEntities} 个在实体内），如 ${list(examples)}。模型无法区分它们：请选择词表能覆盖这些文本的模型，或会转小写的模型。`,
  'boundaries-in-tokens': ({ count, examples }) =>
    `${formatCount(count)} 个实体的边界落在 token 内部，如 ${list(examples)}。它们无法被精确预测：请修正偏移量，或在边界处加空格。`,
};
