const TOKEN = /\s*("(?:[^"\\]|\\.)*"|'(?:[^'\\]|\\.)*'|[[\](){},:]|[\w.+-]+)/sy;
const WORDS: Record<string, string | undefined> = {
  '(': '[',
  ')': ']',
  True: 'true',
  False: 'false',
  ...Object.fromEntries(
    ['None', 'NULL', 'nan', 'NaN', 'Infinity', '-Infinity'].map((word) => [word, 'null']),
  ),
};
const IN_SINGLE_QUOTES: Record<string, string | undefined> = { "\\'": "'", '"': '\\"' };

/** Rewrites a value as Python, NumPy or ClickHouse print it. Commas are put back where due. */
function toJson(source: string): string {
  let json = '';
  let afterValue = false;
  for (TOKEN.lastIndex = 0; TOKEN.lastIndex < source.length;) {
    const token = TOKEN.exec(source)?.[1];
    if (token === undefined) return '';
    if (token === ',') continue;
    const converted = token.startsWith("'")
      ? `"${token
          .slice(1, -1)
          .replace(
            /\\.|"/gs,
            (found) => IN_SINGLE_QUOTES[found] ?? found.replace('\\x', '\\u00'),
          )}"`
      : (WORDS[token] ?? token);
    json += afterValue && !']}:'.includes(converted) ? `,${converted}` : converted;
    afterValue = !'[{:'.includes(converted);
  }
  return json;
}

/** JSON, or a list or dictionary as it ends up in a CSV cell. Undefined if it is neither. */
export function parseLiteral(source: string): unknown {
  try {
    return JSON.parse(source);
  } catch {
    try {
      return JSON.parse(toJson(source.trim()));
    } catch {
      return undefined;
    }
  }
}

/** A cell's list or record, whether it arrived as one or as text. */
export const structured = (cell: unknown): unknown =>
  typeof cell === 'string' && /^\s*[[{]/.test(cell) ? (parseLiteral(cell) ?? cell) : cell;
