import { priorOf } from './classes';
import type { Column, Model } from './model';
import { type ColumnView, rowsToShow, tellingWords } from './parameters';
import { percent, shortened, toSpreadOf } from './phrases';
import { probability, type Table } from './tables';

/** A model without its counts. */
export interface Outline extends Omit<Model, 'columns'> {
  prior: number[];
  columns: Pick<Column, 'name' | 'kind' | 'leftOut'>[];
}

const ITEMS_IN_A_LINE = 6;

/** `views` orders the columns: those in use, the most telling first, then the rest. Without it they stay in file order. */
export function outlineOf(model: Model, views?: ColumnView[]): Outline {
  const columns = views
    ? [...views.map(({ column }) => column), ...model.columns.filter(({ leftOut }) => leftOut)]
    : model.columns;
  return {
    ...model,
    prior: priorOf(model),
    columns: columns.map(({ name, kind, leftOut }) => ({ name, kind, leftOut })),
  };
}

export const valueName = (key: string): string => (key === '' ? '(missing)' : key);

function linesOf(table: Table, classes: number): string[] {
  if (table.shape === 'normal') {
    const write = toSpreadOf(table.classes);
    return table.classes.map(({ mean, variance }) => `${write(mean)} ± ${write(Math.sqrt(variance))}`);
  }
  if (table.shape === 'words') {
    return tellingWords(table, classes, ITEMS_IN_A_LINE).map((words) =>
      words.map(({ row }) => table.keys[row]).join(', '),
    );
  }
  const rows = rowsToShow(table, classes, 200).slice(0, 200);
  return Array.from({ length: classes }, (_, label) => {
    const shares = rows
      .map((row) => ({ row, share: probability(table, row, label) }))
      .sort((a, b) => b.share - a.share);
    const items = shares
      .slice(0, ITEMS_IN_A_LINE)
      .map(({ row, share }) => `${shortened(valueName(table.keys[row]), 30)} ${percent(share)}`);
    if (table.shape === 'amount')
      return `${percent(shares[0].share)} of ${table.isComplement ? "the other classes' counts" : 'its counts'}`;
    return items.join(' · ') + (shares.length > ITEMS_IN_A_LINE ? ' …' : '');
  });
}

/** A column's parameters as one line for each class. Of several tables, a normal one says most in a line. */
export function columnLines({ terms }: ColumnView, classes: number): string[] {
  const { table } = terms.find((term) => term.table.shape === 'normal') ?? terms[0];
  return linesOf(table, classes);
}
