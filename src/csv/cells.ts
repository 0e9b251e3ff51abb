/** In any letter case. */
export const MISSING_MARKS = new Set(['', '?', 'na', 'n/a', 'nan', 'null', '#n/a']);
/** Sodium, and a name. */
export const VALUES_LIKE_MARKS = ['Na', 'Nan'];

/** The longest missing mark, with room for quotes and padding. */
export const LONGEST_MISSING_CELL = 16;

/** A cell's content, without the quotes that enclose it. Quotes that enclose only a part are text. */
export function unquote(raw: string): string {
  if (!raw.includes('"')) return raw;
  const trimmed = raw.trim();
  if (trimmed.length < 2 || !trimmed.startsWith('"') || !trimmed.endsWith('"')) return raw;
  const parts = trimmed.slice(1, -1).split('""');
  return parts.some((part) => part.includes('"')) ? raw : parts.join('"');
}

/** Whether a trimmed cell says that its value is missing. */
export const isMissing = (value: string): boolean =>
  value.length <= 4 && MISSING_MARKS.has(value.toLowerCase()) && !VALUES_LIKE_MARKS.includes(value);

/** In the target, `NA` may well be North America. */
export const isUnlabelled = (value: string): boolean => value === '' || value === '?';
