// What people and tools call their columns. Content decides where a name says nothing.
const anyOf = (names: string): RegExp => new RegExp(`^(${names.split(' ').join('|')})$`, 'i');

export const NAMES = {
  text: anyOf(
    'text texts text_a sentence sent content body x document doc original_?text raw_?text 文本 正文 内容 句子 原文 文本内容 內容',
  ),
  title: anyOf('title headline 标题 標題'),
  id: anyOf('id mid _id uid uuid idx (doc|text|sentence|task|row)_?id 编号 序号'),
  tokens: anyOf('tokens? words? chars? characters'),
  /** Names that say nothing of the entities' type. */
  entities: anyOf(
    'y entity entities ents entity_?(list|names?|text|strings?|mentions) mentions? spans? labels? tags? ner ner_tags annotations? completions 实体 实体列表 实体名称? 實體 标签 标注',
  ),
  /** Columns that look like spans or tags, but are not the annotator's entities. */
  notEntities: anyOf(
    'tokens predictions? drafts relations comments meta u?pos(_tags)? chunk(_tags)? input_ids attention_mask token_type_ids',
  ),
  start: anyOf('start (start|begin)_?(offset|idx|index|pos|position|char) begin char_start'),
  end: anyOf('end end_?(offset|idx|index|pos|position|char) char_end'),
  type: anyOf(
    'labels? type entity_?(type|group|label) label_type tag category class 类型 类别 实体类型',
  ),
  quote: anyOf('text entity word mention name value span surface entity_?(text|name) 实体'),
  annotator: anyOf('annotator annotation_id user completed_by _annotator_id'),
};

/** Stands in for the name of a column that has none. */
export const numberedColumn = (index: number): string => String(index + 1);
export const isNumberedColumn = (name: string): boolean => /^\d+$/.test(name);
