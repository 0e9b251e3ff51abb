import { Block } from '../../csv/block';
import { decodeLoosely } from '../../csv/encoding';
import { repeatsHeader } from '../../csv/header';
import { ReadError } from '../../csv/read-error';
import { filledCells, isFilled, readRecords, type TextRecord } from '../../csv/records';
import { readRange } from '../input';
import { lineEndAfter } from '../reading/pieces';
import type { Table } from '../reading/table';

const WHOLE_BYTES = 512 * 1024;
const WINDOWS = 32;
const WINDOW_BYTES = 6 * 1024;

/** Rows from across a file, read at once whatever its size. */
export interface Glimpse {
  rows: string[][];
  /** The share of the file's bytes that they came from; 1 when they are all of it. */
  share: number;
}

export function glimpse(table: Table): Glimpse {
  const { start, end, shape } = table;
  const read = (from: number, to: number): string => decodeLoosely(readRange(table.file, from, to), table.encoding);
  const cellsOf = (records: TextRecord[]): string[][] => records.map(({ cells }) => cells.map((cell) => cell.trim()));
  const fits = (record: TextRecord): boolean =>
    record.cells.length <= shape.width || filledCells(record) <= shape.width;
  if (end - start <= WHOLE_BYTES) return { rows: cellsOf(recordsOf(read(start, end), table).filter(fits)), share: 1 };

  const rows: string[][] = [];
  let covered = 0;
  for (let window = 0, to = start; window < WINDOWS && covered < 8 * WHOLE_BYTES; window++) {
    const offset = start + Math.floor(((end - start - WINDOW_BYTES) * window) / (WINDOWS - 1));
    const from = offset <= to ? to : lineEndAfter(table, offset);
    const next = from === undefined ? undefined : lineEndAfter(table, Math.min(end, from + WINDOW_BYTES));
    if (from === undefined || next === undefined) break;
    to = next;
    covered += to - from;
    const text = read(from, to);
    for (const cells of cellsOf(window === 0 ? recordsOf(text, table).filter(fits) : alignedRecords(text, table)))
      rows.push(cells);
  }
  return { rows, share: Math.min(0.999, Math.max(1, covered) / (end - start)) };
}

function recordsOf(text: string, { shape }: Table): TextRecord[] {
  const [block, header] = [Block.of(text), Buffer.from(shape.headerLine ?? '')];
  try {
    return readRecords(block, shape).filter(
      (record) => isFilled(record) && !repeatsHeader(block, record.start, record.end, header),
    );
  } catch (error) {
    // The full read reports it, with its line.
    if (error instanceof ReadError) return [];
    throw error;
  }
}

/** A window may start inside a quoted cell; it is read both ways, and the way with fewer faults wins. */
function alignedRecords(text: string, table: Table): TextRecord[] {
  const isSound = ({ cells, hasStrayQuote }: TextRecord): boolean =>
    cells.length === table.shape.width && !hasStrayQuote;
  const faults = (records: TextRecord[]): number =>
    records.filter((record) => !isSound(record) || record.cells.some((cell) => /^[^"]*"$/.test(cell))).length;
  const outside = recordsOf(text, table);
  if (!table.shape.quotes || !text.includes('"') || faults(outside) === 0) return outside.filter(isSound);
  const [first, ...inside] = recordsOf(`"${text}`, table);
  return (first && !first.hasStrayQuote && faults(inside) < faults(outside) ? inside : outside).filter(isSound);
}
