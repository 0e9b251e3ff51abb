/** Control characters in a cell must not reach the terminal as commands. */
export const printable = (text: string): string => text.replace(/\p{Cc}/gu, ' ');

const WIDE = /[\u1100-\u115f\u2e80-\ua4cf\uac00-\ud7a3\uf900-\ufaff\uff00-\uff60]/g;

const widthOf = (text: string): number => text.length + (text.match(WIDE)?.length ?? 0);

/** Rows as indented columns. The first `leftAligned` are text, and the rest figures. */
export function table(rows: string[][], leftAligned = 1): string {
  const cells = rows.map((row) => row.map(printable));
  const widths = cells[0].map((_, column) => cells.reduce((most, row) => Math.max(most, widthOf(row[column])), 0));
  const pad = (cell: string, column: number): string => {
    const padding = ' '.repeat(widths[column] - widthOf(cell));
    return column < leftAligned ? cell + padding : padding + cell;
  };
  return cells.map((row) => `  ${row.map(pad).join('  ').trimEnd()}\n`).join('');
}
