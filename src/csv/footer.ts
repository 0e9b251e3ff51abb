import { Block } from './block';
import type { Layout } from './layout';
import { isNumber } from './numbers';
import { readRecords } from './records';

const FENCE = /^ *(```+|~~~+) *$/;
const TOTALS = /^((grand )?totals?|sum|summe|gesamt|合計|総計):?$/i;

/** A row of sums: a word such as Total that no earlier row has there, then nothing but numbers. */
function isTotals(line: string, layout: Layout, head: Block): boolean {
  const cells = readRecords(Block.of(line), layout)[0]?.cells.map((cell) => cell.trim()) ?? [];
  const column = cells.findIndex(Boolean);
  const sums = cells.slice(column + 1).filter(Boolean);
  if (cells.length < 3 || !TOTALS.test(cells[column]) || sums.length === 0 || !sums.every(isNumber)) return false;
  const isAlike = (other: string[]): boolean =>
    other[column]?.trim() === cells[column] && other.some((cell, at) => cell.trim() !== cells[at]);
  return !readRecords(head, layout).some((record) => isAlike(record.cells));
}

/** The last line of a file, with all that follows it, if it is no row of the table. */
export function findFooter(
  tail: string,
  layout: Layout,
  head: Block,
): { kind: 'fence' | 'totals'; text: string } | undefined {
  const filled = tail.trimEnd();
  const start = Math.max(filled.lastIndexOf('\n'), filled.lastIndexOf('\r')) + 1;
  if (start === 0) return undefined;
  const text = tail.slice(start);
  if (layout.fenced && FENCE.test(filled.slice(start))) return { kind: 'fence', text };
  return isTotals(text, layout, head) ? { kind: 'totals', text } : undefined;
}
