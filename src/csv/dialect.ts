import type { Block } from './block';
import { isFilled, readRecords, type TextRecord, usualWidth } from './records';
import { Scanner } from './scanner';

/** Rarest in ordinary text first, which settles ties such as `1,5;2,5`. */
const DELIMITERS = ['\t', ';', '|', ','];
const CELL_BUDGET = 3000;

export const isComment = ({ cells }: TextRecord): boolean => /^\s*(#|\/\/|```|~~~)/.test(cells[0]);

const includes = ({ bytes, length }: Block, text: string): boolean => bytes.subarray(0, length).includes(text);

/** The share of rows that the delimiter splits into the same number of cells, two or more. */
function consistency(head: Block, delimiter: string): number {
  const dialect = { delimiter, quotes: delimiter !== '\t' || checkQuotes(head).pair };
  const all = readRecords(head, dialect, CELL_BUDGET).filter(isFilled);
  const records = all.every(isComment) ? all : all.filter((record) => !isComment(record));
  const split = records.filter(({ cells }) => cells.length > 1);
  if (split.length === 0) return 0;
  const width = usualWidth(split);
  // A ragged row still speaks for the delimiter, but less; a quote in the wrong place speaks against it.
  const credit = ({ cells, hasStrayQuote }: TextRecord): number =>
    (cells.length === width ? 1 : delimiter === ' ' ? 0 : 0.5) * (hasStrayQuote ? 0.5 : 1);
  return split.reduce((sum, record) => sum + credit(record), 0) / records.length;
}

/** The delimiter that fits the head of the file best, or undefined for a single column. */
export function detectDelimiter(head: Block, mayBeOneText: boolean): string | undefined {
  const [best] = DELIMITERS.filter((delimiter) => includes(head, delimiter))
    .map((delimiter) => ({ delimiter, fit: consistency(head, delimiter) }))
    .sort((a, b) => b.fit - a.fit);
  // Sentences are full of commas and spaces.
  if (mayBeOneText) return best?.fit >= 0.9 ? best.delimiter : undefined;
  if (best?.fit >= 0.45) return best.delimiter;
  if (consistency(head, ' ') >= 0.8) return ' ';
  return best?.fit >= 0.25 ? best.delimiter : undefined;
}

/** For one column: a delimiter to write with, that splits no cell of the sample. */
export function unusedDelimiter(head: Block, preferred = ','): string {
  const splitsNothing = (delimiter: string): boolean =>
    readRecords(head, { delimiter, quotes: true }).every(({ cells }) => cells.length === 1);
  return [preferred, ';', '\t', '|'].find(splitsNothing) ?? '\t';
}

/**
 * Whether quotes enclose cells in tab-separated lines that start at a row. Many programs write such
 * files with no quoting at all, and then a quote is just part of the text. `unfinished` is
 * what remains from a row whose quote is still open.
 */
export function checkQuotes(block: Block): { pair: boolean; unfinished: Uint8Array } {
  const scanner = new Scanner(block, { delimiter: '\t', quotes: true });
  if (!includes(block, '"')) return { pair: true, unfinished: new Uint8Array() };
  const { bounds } = scanner;
  let pair = true;
  for (let line = 1, width; pair && (width = scanner.readRow()) > 0; line = scanner.line) {
    if (scanner.line === line + 1 || width === 1) continue;
    // Two distant quotes can pair by chance; then each line between them is a full row.
    const lines = block.text(bounds[0], bounds[width] - 1).split(/[\r\n]+/);
    pair = !lines.every((text) => text.split('\t').length === width);
  }
  return { pair: pair && scanner.strayQuotes === 0, unfinished: scanner.rest() };
}
