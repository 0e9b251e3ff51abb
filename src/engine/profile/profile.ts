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
  /** Rows of the glimpse that it would label. */
  labelled: number;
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

const BEST_MERIT = 1;
/** What it costs a column to have the same values as several others. */
const LIKE_OTHERS = 2;

const LABEL_NAME = /^(class|label|target|y|outcome|ラベル|クラス|目的変数|正解)$/;
const LABEL_HINT =
  /label|target|categor|species|surviv|diagnos|churn|spam|sentiment|result|status|fraud|default|quality|^type$|^play|分類|区分|判定/;

export const noRows = (): ReadError => new ReadError('The file has no rows of data. It needs a row for each example.');

export function checkTrainable({ start, end, shape }: Table): void {
  if (start >= end) throw noRows();
  if (shape.width > 1) return;
  throw new ReadError('The file has only one column, so there is nothing to learn from.', undefined, 'delimiter');
}

function profileColumn({ table, columns, rows, share }: Survey, position: number): ColumnProfile {
  const name = table.layout.names[position];
  const inference = inferKind(name, columns[position].values, share, columns[position]);
  const labels = rows.map((cells) => cells[position] ?? '').filter((cell) => !isUnlabelled(cell));
  const spellings = [...frequencies(labels)].sort((a, b) => b[1] - a[1]).map(([value]) => value);
  const classes =
    spellings.length > 50 ? spellings : new Set(spellings.map((value) => comparable(value).toLowerCase()));
  return {
    name,
    ...inference,
    labelled: labels.length,
    classes: [...classes].length,
    examples: spellings.slice(0, 5),
    hasNegatives: inference.kind === 'number' && spellings.some((value) => /^-.*[1-9]/.test(value)),
  };
}

/** How much each column's name and place speak for it as the target. */
function prospects({ table, emptyLastColumns }: Survey): number[] {
  const last = table.layout.names.length - 1 - emptyLastColumns;
  return table.layout.names
    .map(looseName)
    .map(
      (name, position) =>
        (LABEL_NAME.test(name) ? 8 : LABEL_HINT.test(name) ? 5 : name.endsWith('class') ? 3 : 0) +
        (position === last ? 3 : position === 0 ? 1.5 : 0),
    );
}

/** How much its values do: a label has few that repeat, and is filled in. */
function merit({ kind, classes, labelled }: ColumnProfile, rows: number): number {
  if (classes < 2 || classes > MAX_CLASSES) return -100;
  return (
    { category: BEST_MERIT, number: 0, text: -6, ignored: -8 }[kind] -
    Math.max(0, Math.log2(classes / 8)) -
    (classes > labelled / 2 ? 4 : 0) -
    (labelled < rows ? 1 + 4 * (1 - labelled / rows) : 0)
  );
}

export function profile(survey: Survey): Profile {
  const columns = survey.columns.map((_, position) => profileColumn(survey, position));
  const valueSets = columns.map(({ examples }) => examples.toSorted().join('\n'));
  const sharing = frequencies(valueSets);
  const scores = prospects(survey).map(
    (prospect, position) =>
      prospect +
      merit(columns[position], survey.rows.length) -
      (sharing.get(valueSets[position])! > 2 ? LIKE_OTHERS : 0),
  );
  const targets = [...scores.keys()].sort((a, b) => scores[b] - scores[a] || a - b);
  return { columns, targets, isExact: survey.share === 1 };
}

/** The first of `profile`'s targets. Where one column is out of the others' reach, they need not be looked at. */
export function likeliestTarget(survey: Survey): number {
  const all = prospects(survey);
  const [first, second] = [...all.keys()].sort((a, b) => all[b] - all[a]);
  const least = all[first] + merit(profileColumn(survey, first), survey.rows.length) - LIKE_OTHERS;
  return least > all[second] + BEST_MERIT ? first : profile(survey).targets[0];
}
