import { formatCell } from './writer';

const PLAIN = { delimiter: ',', quotes: true, verbatim: false };

export const csvOf = (rows: string[][]): string =>
  rows.map((row) => `${row.map((cell) => formatCell(cell, PLAIN)).join()}\n`).join('');

const markdownCell = (cell: string): string => cell.replace(/[\\`*_[\]<>|&~$]/g, '\\$&').replace(/\s*[\r\n]\s*/g, ' ');

/** The first row is the header. */
export function markdownOf(rows: string[][]): string {
  const [header, ...body] = rows.map((row) => row.map(markdownCell));
  return [header, header.map(() => '---'), ...body].map((row) => `| ${row.join(' | ')} |\n`).join('');
}
