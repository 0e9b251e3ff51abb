import { Block } from './block';
import type { Layout } from './layout';
import { type DecimalMark, isNumber, parseNumber } from './numbers';
import { isFilled, readRecords } from './records';

const FENCE = /^ *(```+|~~~+) *$/;
const TOTALS = /^((grand )?totals?|sum|summe|gesamt|合計|総計):?$/i;

/** A word such as Total, then nothing but numbers, of which one is the sum of its column. */
function isTotals(line: string, layout: Layout, head: Block): boolean {
  const cells = readRecords(Block.of(line), layout)[0]?.cells.map((cell) => cell.trim()) ?? [];
  const [word, ...sums] = cells.filter(Boolean);
  if (!TOTALS.test(word) || !sums.every(isNumber)) return false;
  const rows = readRecords(head, layout).filter((record) => record.start >= layout.start && isFilled(record));
  const isWhole = head.text(rows.at(-1)?.start ?? 0, head.length).trim() === line.trim();
  const isSum = (column: number, mark: DecimalMark): boolean => {
    const values = rows
      .slice(0, isWhole ? -1 : undefined)
      .map((row) => parseNumber(row.cells[column]?.trim() ?? '', mark))
      .filter(Boolean);
    const [claimed, sum] = [parseNumber(cells[column], mark), values.reduce((a, b) => a + b, 0)];
    // Of a large file only the head is at hand, whose sum the total should pass.
    return (
      values.length > 1 &&
      (isWhole
        ? Math.abs(claimed / sum - 1) < 1e-3
        : claimed / sum > 1 && values.every((value) => Math.abs(value) < Math.abs(claimed)))
    );
  };
  return cells.some((_, column) => isSum(column, '.') || isSum(column, ','));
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
