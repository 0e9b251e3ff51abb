import { comparable } from '../../bayes/spelling';
import { isMissing, MISSING_MARKS, VALUES_LIKE_MARKS } from '../../csv/cells';
import { frequencies } from '../../csv/records';
import type { Dialect } from './dialects';

/** The no-break and ideographic spaces, full-width ASCII and half-width katakana. */
const OTHER_WIDTHS = ['\u00a0', '\u3000', ...Array.from({ length: 0x9f }, (_, at) => String.fromCharCode(0xff01 + at))];
/** TRIM takes only spaces unless it is told more. */
const BLANKS = "' ' || CHR(9) || CHR(10) || CHR(13)";
const TRAILING_ZEROS = '^[+]?(-?(?:0|[1-9][0-9]*))(?:([.][0-9]*[1-9])0*|[.]0*)?$';
/** Engines load these as booleans, and then no longer know how they were spelled. */
const BOOLEANS = [
  ['true', 'false'],
  ['yes', 'no'],
  ['y', 'n'],
  ['t', 'f'],
  ['1', '0'],
];

/** Where there is no NFKC, the characters that the keys could be written with are mapped one by one. */
function narrowed(text: string, forms: string[], dialect: Dialect): string {
  if (dialect.normalised) return dialect.normalised(text);
  const used = new Set(` ${forms.join('')}${forms.join('').normalize('NFD')}`.toLowerCase());
  const from = OTHER_WIDTHS.filter((wide) => used.has(wide.normalize('NFKC').toLowerCase()));
  const to = from.map((wide) => wide.normalize('NFKC'));
  return `TRANSLATE(${text}, ${dialect.text(from.join(''))}, ${dialect.text(to.join(''))})`;
}

/** A cell of any type as text, in the form in which `comparable` has values. */
export function categoryCell(cell: string, keys: string[], dialect: Dialect): string {
  const forms = keys.filter(Boolean).map(comparable);
  let text = `TRIM(BOTH ${BLANKS} FROM ${narrowed(`CAST(${cell} AS ${dialect.string})`, forms, dialect)})`;
  if (forms.some((form) => /^-?\d+(\.\d+)?$/.test(form)))
    text = `REGEXP_REPLACE(${text}, '${TRAILING_ZEROS}', ${dialect.text(`${dialect.group}1${dialect.group}2`)})`;
  const pair = BOOLEANS.find((words) => forms.every((form) => words.includes(form.toLowerCase())));
  if (!pair) return text;
  const [yes, no] = pair.map((word) => dialect.text(forms.find((form) => form.toLowerCase() === word) ?? word));
  const spelled = `CASE CAST(${cell} AS ${dialect.string}) WHEN 'true' THEN ${yes} WHEN 'false' THEN ${no} END`;
  return `CASE WHEN ${dialect.typeOf(cell)} = 'boolean' THEN ${spelled} ELSE ${text} END`;
}

/** Finds a cell among the keys as `valueFinder` does. Returns CASEs, of which the first that is not NULL counts. */
export function categoryCases(
  cell: string,
  rows: [key: string, scores: string][],
  nothing: string,
  keepCase: boolean,
  dialect: Dialect,
): string[] {
  const list = (values: Iterable<string>): string => [...values].map(dialect.text).join(', ');
  const missing = rows.find(([key]) => key === '')?.[1];
  const forms = rows.filter(([key]) => key !== '').map(([key, scores]) => ({ key, form: comparable(key), scores }));
  const alike = frequencies(forms.map(({ form }) => form.toLowerCase()));
  const exact: string[] = [];
  const folded: string[] = [];
  for (const { key, form, scores } of forms) {
    const isExact = keepCase || alike.get(form.toLowerCase())! > 1;
    const others = dialect.normalised ? [] : [form.normalize('NFD'), key];
    for (const spelling of new Set([form, ...others].map(dialect.text)))
      (isExact ? exact : folded).push(`  WHEN ${isExact ? spelling : `LOWER(${spelling})`} THEN ${scores}`);
  }
  const isMark = `LOWER(${cell}) IN (${list(MISSING_MARKS)}) AND ${cell} NOT IN (${list(VALUES_LIKE_MARKS)})`;
  const needsMarks = missing !== undefined || forms.some(({ form }) => isMissing(form.toLowerCase()));
  return [
    ...(needsMarks ? [`CASE WHEN ${cell} IS NULL OR (${isMark})\n  THEN ${missing ?? nothing} END`] : []),
    ...(exact.length > 0 ? [`CASE ${cell}\n${exact.join('\n')}\nEND`] : []),
    ...(folded.length > 0 ? [`CASE LOWER(${cell})\n${folded.join('\n')}\nEND`] : []),
  ];
}
