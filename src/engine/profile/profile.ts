import { MAX_CLASSES } from '../../bayes/classes';
import { comparable } from '../../bayes/spelling';
import { isUnlabelled } from '../../csv/cells';
import { looseName } from '../../csv/header';
import { ReadError } from '../../csv/read-error';
import { frequencies } from '../../csv/records';
import type { Table } from '../reading/table';
import { type Inference, inferKind } from './kinds';
import type { Survey } from './survey';

export interface ColumnProfile extends Inference {
  name: string;
  /** How many classes it would give as the target, and the commonest few. */
  classes: number;
  examples: string[];
  hasNegatives: boolean;
}

export interface Profile {
  columns: ColumnProfile[];
  /** Positions, the likeliest target first. */
  targets: number[];
  /** Whether the figures are of the whole file, not a sample. */
  isExact: boolean;
}

const LABEL_NAME = /^(class|label|target|y|outcome|ラベル|クラス|目的変数|正解)$/;
const LABEL_HINT =
  /label|target|categor|species|surviv|diagnos|churn|spam|sentiment|result|status|fraud|default|quality|^type$|^play|分類|区分|判定/;

export const noRows = (): ReadError => new ReadError('The file has no rows of data. It needs a row for each example.');

export function checkTrainable({ start, end, shape }: Table): void {
  if (start >= end) throw noRows();
  if (shape.width > 1) return;
  throw new ReadError('The file has only one column, so there is nothing to learn from.', undefined, 'delimiter');
}

export function profile(survey: Survey): Profile {
  const { names } = survey.table.layout;
  const kinds = names.map((name, position) =>
    inferKind(name, survey.columns[position].values, survey.share, survey.columns[position].unit),
  );
  const labels = names.map((_, position) =>
    survey.rows.map((cells) => cells[position] ?? '').filter((cell) => !isUnlabelled(cell)),
  );
  const columns = names.map((name, position): ColumnProfile => {
    const spellings = [...frequencies(labels[position])].sort((a, b) => b[1] - a[1]).map(([value]) => value);
    const classes =
      spellings.length > 50 ? spellings : new Set(spellings.map((value) => comparable(value).toLowerCase()));
    return {
      name,
      ...kinds[position],
      classes: [...classes].length,
      examples: spellings.slice(0, 5),
      hasNegatives: kinds[position].kind === 'number' && spellings.some((value) => /^-.*[1-9]/.test(value)),
    };
  });

  const valueSet = ({ examples }: ColumnProfile): string => [...examples].sort().join('\n');
  const sharing = frequencies(columns.map(valueSet));
  const last = names.length - 1 - survey.emptyLastColumns;
  const likelihoods = columns.map((column, position) => {
    const { classes, kind } = column;
    if (classes < 2 || classes > MAX_CLASSES) return -100;
    const name = looseName(column.name);
    return (
      (LABEL_NAME.test(name) ? 8 : LABEL_HINT.test(name) ? 5 : name.endsWith('class') ? 3 : 0) +
      (position === last ? 3 : position === 0 ? 1.5 : 0) +
      { category: 1, number: 0, text: -6, ignored: -8 }[kind] -
      // A label has few values that repeat, is filled in, and is unlike the other columns.
      Math.max(0, Math.log2(classes / 8)) -
      (classes > labels[position].length / 2 ? 4 : 0) -
      (labels[position].length < survey.rows.length ? 1 + 4 * (1 - labels[position].length / survey.rows.length) : 0) -
      (sharing.get(valueSet(column))! > 2 ? 2 : 0)
    );
  });
  const targets = names.map((_, position) => position).sort((a, b) => likelihoods[b] - likelihoods[a] || a - b);
  return { columns, targets, isExact: survey.share === 1 };
}
