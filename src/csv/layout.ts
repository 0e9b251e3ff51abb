import { type Block, QUOTE } from './block';
import { findCaptions } from './captions';
import { checkQuotes, detectDelimiter, isComment, unusedDelimiter } from './dialect';
import { bareHeader, distinctNames, headerOdds, looseName } from './header';
import type { DecimalMark } from './numbers';
import { ReadError } from './read-error';
import { filledCells, frequencies, isFilled, readRecords, type TextRecord, usualWidth } from './records';
import { type Dialect, Scanner } from './scanner';

/** Where the table lies in the head of a file, and how it is written. */
export interface Layout extends Dialect {
  header: boolean;
  names: string[];
  /** The header's cells as written; the names, if there is no header. */
  headerCells: string[];
  /** The header's line, by which to know it again where files were joined. */
  headerLine?: string;
  /** Offset in the head, and line, of what follows the header. */
  start: number;
  firstLine: number;
  /** Whether the header has no cell for the first column. */
  hasRowNames: boolean;
  hasSeparatorLine: boolean;
  /** Lines of titles and comments above the table, and the rule under its header. */
  titleLines: number[];
  /** Whether one of them opens a Markdown fence. */
  fenced: boolean;
  /** Lines of units or descriptions under the header. */
  captionLines: number[];
}

export interface LayoutChoices {
  delimiter?: string;
  header?: boolean;
  quotes?: boolean;
}

/** What a model knows of the files it reads. */
export interface Expectation {
  names: string[];
  header: boolean;
  delimiter: string;
  decimal: DecimalMark;
  /** Whether a row holds values that the model has seen. */
  isData(cells: string[]): boolean;
}

const CELL_BUDGET = 5000;
const MAX_TITLE_ROWS = 100;

export function detectLayout(head: Block, choices: LayoutChoices, expected?: Expectation): Layout {
  const firstLine = /^.*/.exec(head.text(0, Math.min(head.length, 1000)))![0];
  const declared = /^"?sep=([ -~\t])"?[,;\t]*$/i.exec(firstLine)?.[1];
  const known = new Set(expected?.header ? expected.names.map(looseName) : []);
  const isOneKnownColumn = known.has(looseName(firstLine.replaceAll('"', '')));
  const mayBeOneText = expected?.names.length === 2 && !expected.header && expected.delimiter !== ' ';
  const delimiter =
    choices.delimiter ??
    declared ??
    rowNamesDelimiter(head) ??
    (isOneKnownColumn
      ? undefined
      : mayBeOneText
        ? delimiterBesideText(head, expected)
        : detectDelimiter(head, false)) ??
    unusedDelimiter(head, mayBeOneText ? expected.delimiter : undefined);
  const dialect = { delimiter, quotes: choices.quotes ?? (delimiter !== '\t' || checkQuotes(head).pair) };

  const records = readRecords(head, dialect, CELL_BUDGET)
    .slice(declared ? 1 : 0)
    .filter(isFilled);
  if (records.length === 0) throw noTable(head, dialect);

  const namesKnown = ({ cells }: TextRecord): boolean =>
    cells.some((cell) => /\p{L}/u.test(cell) && known.has(looseName(cell))) && !expected?.isData(cells);
  const titles = countTitles(records, namesKnown);
  const table = records.slice(titles);
  const [first] = table;
  const rule = table[1] && isRule(table[1], dialect) ? table[1] : undefined;
  const header = choices.header ?? (rule !== undefined || namesKnown(first) || looksLikeHeader(table, expected));
  const hasRowNames = header && startsWithRowNames(head, table);
  const written = hasRowNames ? ['', ...first.cells] : first.cells;
  const cells = header ? written : Array<string>(headerlessWidth(table)).fill('');
  const names = distinctNames(cells.map((cell, column) => (column === 0 ? cell.replace(/^# +(?=\S)/, '') : cell)));
  const captions = header ? findCaptions(table.slice(rule ? 2 : 1)) : [];
  const next = header ? positionAfter(head, dialect, captions.at(-1) ?? rule ?? first) : first;
  return {
    ...dialect,
    header,
    names,
    headerCells: header ? cells : names,
    headerLine: header && names.length > 1 ? bareHeader(head.text(first.start, first.end)) : undefined,
    start: next.start,
    firstLine: next.line,
    hasRowNames,
    hasSeparatorLine: declared !== undefined,
    titleLines: [...records.slice(0, titles), ...(header && rule ? [rule] : [])].map(({ line }) => line),
    fenced: records.slice(0, titles).some(({ cells }) => /^\s*(```|~~~)/.test(cells[0])),
    captionLines: captions.map(({ line }) => line),
  };
}

/** Every text may have a comma. A separator other than the model's counts only if it sets apart a known label. */
function delimiterBesideText(head: Block, expected: Expectation): string | undefined {
  const delimiter = detectDelimiter(head, true);
  if (delimiter === undefined || delimiter === expected.delimiter) return delimiter;
  const records = readRecords(head, { delimiter, quotes: true }, CELL_BUDGET);
  return records.some(({ cells }) => expected.isData(cells)) ? delimiter : undefined;
}

/** The dashes under a header, as Markdown and database shells draw them. */
const isRule = ({ cells }: TextRecord, { delimiter }: Dialect): boolean =>
  delimiter === '|' ? /^[:+ ]*-[-:+ ]*$/.test(cells.join('')) : cells.every((cell) => /^ *--+ *$/.test(cell));

/** R starts each row with a name of its own, gives that column none in the header, and quotes all words. */
function startsWithRowNames(head: Block, table: TextRecord[]): boolean {
  const [first, ...rows] = table;
  const isNamed = ({ cells, start }: TextRecord): boolean =>
    cells.length === first.cells.length + 1 && head.bytes[start] === QUOTE;
  if (
    table.some(({ hasStrayQuote }) => hasStrayQuote) ||
    !rows.every(isNamed) ||
    !rows.some(({ cells }) => cells.at(-1) !== '')
  )
    return false;
  const bare = head.text(first.start, rows.at(-1)!.start).replace(/"[^"]*"|NaN|NA|TRUE|FALSE|Inf|\de/g, '');
  return (
    head.bytes[first.start] === QUOTE &&
    !/\p{L}/u.test(bare) &&
    new Set(rows.map(({ cells }) => cells[0])).size === rows.length
  );
}

/** With few rows or one column, the short header above R's row names would speak against the right separator. */
function rowNamesDelimiter(head: Block): string | undefined {
  if (head.bytes[0] !== QUOTE) return undefined;
  return ['\t', ';', ',', ' '].find((delimiter) =>
    startsWithRowNames(head, readRecords(head, { delimiter, quotes: true }, CELL_BUDGET).filter(isFilled)),
  );
}

function looksLikeHeader(table: TextRecord[], expected?: Expectation): boolean {
  if (expected?.isData(table[0].cells)) return false;
  const odds = headerOdds(table.map(({ cells }) => cells));
  // When little tells, a file for a model is probably like the one it learned from.
  return expected && !expected.header ? odds > 3 : odds >= 0;
}

/** How many rows come before the table's first. */
function countTitles(records: TextRecord[], namesKnown: (record: TextRecord) => boolean): number {
  // Rows may start as comments do, with an order number or a colour; then the last is as wide as they are.
  const lastWidth = records.at(-1)!.cells.length;
  const width = usualWidth(
    records.filter((record) => !isComment(record) || (lastWidth > 1 && record.cells.length === lastWidth)),
  );
  const isFull = (record: TextRecord): boolean => record.cells.length >= width && filledCells(record) > width / 2;
  const isHeader = (row: number): boolean =>
    isFull(records[row]) && (namesKnown(records[row]) || headerOdds(records.slice(row).map(({ cells }) => cells)) > 2);
  const limit = Math.min(MAX_TITLE_ROWS, records.length - 1);
  const leadsToHeader = (row: number): boolean => {
    for (let next = row + 1; next < limit; next++) {
      if (isHeader(next)) return true;
      if (isFull(records[next]) && !isComment(records[next]) && !precedesBlank(next)) return false;
    }
    return false;
  };
  const precedesBlank = (row: number): boolean => records[row + 1].line > records[row].line + 1;

  const isTitle = (row: number): boolean => {
    const record = records[row];
    const isNarrow = record.cells.length < width;
    if (isComment(record)) return record.cells.length !== width || !isFull(record) || leadsToHeader(row);
    if (isNarrow && filledCells(record) === 1 && /\p{L}/u.test(record.cells[0])) return true;
    return (!isFull(record) || precedesBlank(row)) && leadsToHeader(row);
  };
  let row = 0;
  while (row < limit && isTitle(row)) row++;
  return row;
}

/** The widest that rows commonly are, so that files with many short rows keep all their columns. */
function headerlessWidth(table: TextRecord[]): number {
  const widths = [...frequencies(table.map(({ cells }) => cells.length))];
  const common = widths.filter(([, rows]) => rows > 1 && rows > table.length / 4).map(([width]) => width);
  return Math.max(usualWidth(table), ...common);
}

function positionAfter(head: Block, dialect: Dialect, record: TextRecord): { start: number; line: number } {
  const scanner = Object.assign(new Scanner(head, dialect), { position: record.start, line: record.line });
  scanner.readRow();
  return { start: scanner.position, line: scanner.line };
}

function noTable(head: Block, dialect: Dialect): ReadError {
  const scanner = new Scanner(head, dialect);
  while (scanner.readRow() > 0);
  if (scanner.unclosedLine > 0) return unclosedQuote(scanner.unclosedLine);
  return new ReadError('The file is empty. It needs a table with a row for each example.');
}

export const unclosedQuote = (line: number): ReadError =>
  new ReadError('A quote opens on this line and is never closed. Close it, or remove it.', line);
