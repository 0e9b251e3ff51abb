import { type Column, formOf, isUsed, planColumn } from '../../bayes/model';
import { ModelError } from '../../bayes/model-error';
import type { Options } from '../../bayes/options';
import { listed, quoted } from '../../bayes/phrases';
import { RECIPES } from '../../bayes/variants';
import { findName } from '../../csv/header';
import { markEvidence } from '../../csv/numbers';
import { EMPTY, type Inference, inferKind, LEAST_NUMBER_SHARE } from '../profile/kinds';
import type { Survey } from '../profile/survey';
import { decimalMarks, type Field } from '../reading/decoder';
import type { Table } from '../reading/table';
import type { CountedFile } from './count';
import type { CountSetup } from './count-task';
import type { TrainingFields } from './labelled';

/** A column by its name, else by its position from 1. */
export function findColumn(names: string[], reference: string): number {
  const named = findName(names, reference);
  if (named >= 0) return named;
  if (/^[1-9]\d*$/.test(reference) && Number(reference) <= names.length) return Number(reference) - 1;
  throw new ModelError(`There is no column ${quoted(reference)}. The columns are ${listed(names.map(quoted), 30)}.`);
}

/** The options with each column under its exact name. */
export function nameColumns(options: Options, names: string[], target: number): Options {
  const exact = (reference: string): string => names[findColumn(names, reference)];
  const weight = options.weight === undefined ? undefined : exact(options.weight);
  if (weight === names[target]) throw new ModelError(`The target ${quoted(weight)} cannot also weight the rows.`);
  const kinds = new Map(options.kinds.map(([reference, kind]) => [exact(reference), kind]));
  if (kinds.get(names[target]) === 'ignored')
    throw new ModelError(`The target ${quoted(names[target])} cannot be ignored.`);
  kinds.delete(names[target]);
  return { ...options, weight, kinds: [...kinds] };
}

export function fieldFor(column: Column, position: number, survey: Survey): Field | undefined {
  const form = formOf(column);
  return form && { position, form, isNumeric: column.kind === 'number', mark: survey.columns[position].mark };
}

export const labelField = (survey: Survey, position: number): Field => ({
  position,
  form: 'categories',
  isNumeric: false,
  mark: survey.columns[position].mark,
});

export const withMarks = (table: Table, { columns, weight }: Partial<TrainingFields>): Table => ({
  ...table,
  shape: { ...table.shape, decimalMarks: decimalMarks([...(columns ?? []), weight]) },
});

/** Which columns to count, and how. */
export function planTraining(survey: Survey, kinds: Inference[], target: number, options: Options): CountSetup {
  const { names } = survey.table.layout;
  const chosen = new Map(options.kinds);
  const positions = names.map((_, position) => position).filter((position) => position !== target);
  const columns = positions.map((position) => {
    const name = names[position];
    const kind = chosen.get(name);
    if (name === options.weight) return planColumn({ name, kind: 'ignored', leftOut: 'It weights the rows.' }, options);
    if (kind) return planColumn({ name, kind, leftOut: 'It was set to be ignored.' }, options);
    return planColumn({ name, ...kinds[position] }, options);
  });
  const weight = options.weight === undefined ? undefined : names.indexOf(options.weight);
  return {
    columns,
    fields: {
      target: { ...labelField(survey, target), name: names[target] },
      weight:
        weight === undefined
          ? undefined
          : { ...labelField(survey, weight), form: 'numbers', isNumeric: true, name: names[weight] },
      columns: columns.map((column, at) => fieldFor(column, positions[at], survey)),
    },
    watched: positions.filter((_, at) => columns[at].leftOut === EMPTY).map((position) => labelField(survey, position)),
  };
}

/** Corrects the kinds that the whole file contradicted. Returns whether there were any, and so a recount is due. */
export function reviseKinds(
  survey: Survey,
  kinds: Inference[],
  plan: CountSetup,
  counted: CountedFile,
  options: Options,
): boolean {
  if (survey.share === 1) return false;
  const { names } = survey.table.layout;
  const chosen = new Map(options.kinds);
  const rows = counted.pass.rows - counted.unlabelled.count - counted.weightless.count;
  const revisions = new Map<number, Inference>();
  plan.watched.forEach(({ position }, at) => {
    const values = counted.sighted[at];
    if (values.length === 0) return;
    revisions.set(position, inferKind(names[position], values, 1));
    const mark = markEvidence(values);
    if (mark === '.' || mark === ',') survey.columns[position].mark = mark;
  });
  plan.fields.columns.forEach((field, at) => {
    if (!field?.isNumeric || chosen.has(names[field.position])) return;
    const { count, missing, words = new Map<string, number>() } = counted.strays[at];
    const recurs = kinds[field.position].isFewNumbers && [...words.values()].some((times) => times > 1);
    if (!recurs && 1 - count / (rows - missing || 1) >= LEAST_NUMBER_SHARE - 1e-12) return;
    const values = [...words].flatMap(([word, times]) => Array<string>(Math.min(times, 10)).fill(word));
    revisions.set(field.position, recurs ? { kind: 'category' } : inferKind(names[field.position], values, 1));
  });
  for (const [position, inference] of revisions) kinds[position] = inference;
  return revisions.size > 0;
}

export function checkUsable(columns: Column[], { variant }: Options): void {
  if (columns.some(isUsed)) return;
  const reasons = columns.slice(0, 5).map(({ name, leftOut }) => `${quoted(name)}: ${leftOut}`);
  throw new ModelError(
    `No column is left for ${RECIPES[variant].title} to learn from. ${reasons.join(' ')}${columns.length > 5 ? ' …' : ''} Choose another variant, or set a column's kind.`,
  );
}
