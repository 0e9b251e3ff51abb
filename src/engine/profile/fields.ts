import { type Column, formOf } from '../../bayes/model';
import { decimalMarks, type Field } from '../reading/decoder';
import type { Table } from '../reading/table';
import type { Survey } from './survey';

export function fieldFor(column: Column, position: number, survey: Survey): Field | undefined {
  const form = formOf(column);
  if (!form) return undefined;
  const { mark, unit } = survey.columns[position];
  return { position, form, isNumeric: column.kind === 'number', mark, unit: column.written?.unit ?? unit };
}

export const labelField = (survey: Survey, position: number): Field => ({
  position,
  form: 'categories',
  isNumeric: false,
  mark: survey.columns[position].mark,
});

/** The table as it is scanned for these fields. */
export const withMarks = (
  table: Table,
  { columns, weight }: { columns: (Field | undefined)[]; weight?: Field },
): Table => ({
  ...table,
  shape: { ...table.shape, decimalMarks: decimalMarks([...columns, weight]) },
});
