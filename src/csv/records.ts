import type { Block } from './block';
import { unquote } from './cells';
import { type Dialect, Scanner } from './scanner';

/** A row of any width as strings, for looking at samples. */
export interface TextRecord {
  cells: string[];
  line: number;
  /** Offsets of the row's first byte, and of its line end. */
  start: number;
  end: number;
  hasStrayQuote: boolean;
}

const MIN_RECORDS = 12;

/** Reads a few rows, and more until `cellBudget` cells have been read. Cells are unquoted and otherwise as written. */
export function readRecords(block: Block, dialect: Dialect, cellBudget = Infinity): TextRecord[] {
  const scanner = new Scanner(block, dialect);
  const bounds = scanner.bounds;
  const records: TextRecord[] = [];
  for (let read = 0; read < cellBudget || records.length < MIN_RECORDS;) {
    const { line, position, strayQuotes } = scanner;
    const count = scanner.readRow();
    if (count === 0) break;
    const cells: string[] = [];
    for (let cell = 0; cell < count; cell++) {
      const raw = block.text(bounds[cell], bounds[cell + 1] - 1);
      cells.push(dialect.quotes ? unquote(raw) : raw);
    }
    records.push({
      cells,
      line,
      start: position,
      end: bounds[count] - 1,
      hasStrayQuote: scanner.strayQuotes > strayQuotes,
    });
    read += count;
  }
  return records;
}

export const filledCells = ({ cells }: TextRecord): number => cells.filter((cell) => cell.trim()).length;

export const isFilled = ({ cells }: TextRecord): boolean => cells.some((cell) => cell.trim());

export function frequencies<T>(items: Iterable<T>): Map<T, number> {
  const counts = new Map<T, number>();
  for (const item of items) counts.set(item, (counts.get(item) ?? 0) + 1);
  return counts;
}

/** The number of cells that most rows have; of equally common ones, the first seen. */
export function usualWidth(records: TextRecord[]): number {
  const widths = [...frequencies(records.map(({ cells }) => cells.length))];
  return widths.sort((a, b) => b[1] - a[1])[0]?.[0] ?? 0;
}
