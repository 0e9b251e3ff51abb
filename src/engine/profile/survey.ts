import { isMissing } from '../../csv/cells';
import type { Expectation } from '../../csv/layout';
import { commonUnit, type DecimalMark, markEvidence, withoutUnit } from '../../csv/numbers';
import { type Data, openTable, type Table } from '../reading/table';
import { glimpse, type Glimpse } from './glimpse';

export interface SurveyedColumn {
  /** Its present cells in the glimpse. */
  values: string[];
  /** What its numbers end in. The values above are without it. */
  unit?: string;
  /** Whether it is a first column without a name, in which nothing repeats. */
  namesRows: boolean;
  mark: DecimalMark;
  /** Whether its numbers read differently under the other mark, and nothing in them decides. */
  isMarkGuessed: boolean;
}

/** What can be told of a file without reading all of it. */
export interface Survey extends Glimpse {
  table: Table;
  columns: SurveyedColumn[];
  decimal: DecimalMark;
  emptyLastColumns: number;
  estimatedRows: number;
}

export const presentCells = (rows: string[][], position: number): string[] =>
  rows.map((cells) => cells[position] ?? '').filter((cell) => !isMissing(cell));

export function survey(data: Data, expected?: Expectation, isQuick = false): Survey {
  const table = openTable(data, expected, isQuick);
  const { rows, share } = glimpse(table);
  const { names, header, headerCells, delimiter } = table.layout;
  const present = names.map((_, position) => presentCells(rows, position));
  const units = present.map(commonUnit);
  const values = present.map((cells, position) =>
    units[position] ? cells.map((cell) => withoutUnit(cell, units[position])) : cells,
  );

  const evidence = values.map((cells) => markEvidence(cells));
  const votes = (mark: DecimalMark): number => evidence.filter((found) => found === mark).length;
  const lead = votes(',') - votes('.');
  // With nothing to go by, a file that is separated as the model's was has its decimal mark too.
  const isLikeModel = expected && (expected.delimiter === delimiter || names.length === 1);
  const usual = isLikeModel ? expected.decimal : delimiter === ';' ? ',' : '.';
  const decimal = data.choices.decimal ?? (lead === 0 ? usual : lead > 0 ? ',' : '.');
  const isIndexed =
    table.layout.hasRowNames ||
    (header && !headerCells[0].trim() && rows.length >= 20 && new Set(values[0]).size === rows.length);
  const columns = evidence.map((found, position) => ({
    values: values[position],
    unit: units[position],
    namesRows: position === 0 && isIndexed,
    mark: found === '.' || found === ',' ? found : decimal,
    isMarkGuessed: found === 'both' && !data.choices.decimal,
  }));

  const isEmpty = (position: number): boolean =>
    !(header && headerCells[position].trim()) && rows.every((cells) => !cells[position]);
  let width = names.length;
  while (width > 1 && isEmpty(width - 1)) width--;
  const estimatedRows = Math.max(1, Math.round(rows.length / share));
  return { table, rows, share, columns, decimal, emptyLastColumns: names.length - width, estimatedRows };
}
