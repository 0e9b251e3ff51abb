import { type Column, isUsed, withTerms } from '../../bayes/model';
import { ModelError } from '../../bayes/model-error';
import type { Options } from '../../bayes/options';
import { listed, quoted } from '../../bayes/phrases';
import { RECIPES } from '../../bayes/variants';
import { findName } from '../../csv/header';
import { hasTooManyWords, markEvidence } from '../../csv/numbers';
import { fieldFor, labelField } from '../profile/fields';
import { EMPTY, type Inference, inferKind } from '../profile/kinds';
import type { Located } from '../profile/locate';
import type { Field } from '../reading/decoder';
import type { CountedFile } from './count';
import type { CountSetup } from './count-task';

/** What is to be learned. */
export interface Plan {
  target: string;
  options: Options;
  columns: Column[];
}

/** A column by its name, else by its position from 1. */
export function findColumn(names: string[], reference: string): number {
  const named = findName(names, reference);
  if (named >= 0) return named;
  if (/^[1-9]\d*$/.test(reference) && Number(reference) <= names.length) return Number(reference) - 1;
  throw new ModelError(`There is no column ${quoted(reference)}. The columns are ${listed(names.map(quoted), 30)}.`);
}

/** The options with each column under its exact name. */
export function nameColumns(options: Options, names: string[], target: string): Options {
  const exact = (reference: string): string => names[findColumn(names, reference)];
  const weight = options.weight === undefined ? undefined : exact(options.weight);
  if (weight === target) throw new ModelError(`The target ${quoted(weight)} cannot also weight the rows.`);
  const kinds = new Map(options.kinds.map(([reference, kind]) => [exact(reference), kind]));
  if (kinds.get(target) === 'ignored') throw new ModelError(`The target ${quoted(target)} cannot be ignored.`);
  kinds.delete(target);
  return { ...options, weight, kinds: [...kinds] };
}

/** The model's columns, with nothing counted yet. */
export function planColumns(kinds: Map<string, Inference>, target: string, options: Options): Column[] {
  const chosen = new Map(options.kinds);
  const features = [...kinds].filter(([name]) => name !== target);
  const columns = features.map(([name, inferred]): Omit<Column, 'terms'> => {
    const kind = chosen.get(name);
    if (name === options.weight) return { name, kind: 'ignored', leftOut: 'It weights the rows.' };
    return kind ? { ...inferred, name, kind, leftOut: 'It was set to be ignored.' } : { ...inferred, name };
  });
  return withTerms(columns, options);
}

/** Where a file has what the plan needs. */
export function setupFor({ survey, positions }: Located, { target, options: { weight }, columns }: Plan): CountSetup {
  const needed = [target, ...(weight === undefined ? [] : [weight]), ...columns.filter(isUsed).map(({ name }) => name)];
  const absent = needed.filter((name) => !positions.has(name));
  if (absent.length > 0)
    throw new ModelError(
      `The file lacks ${listed(absent.map(quoted))}, which the model learns from. Add what is lacking, or retrain the model without it.`,
    );
  const named = (name: string): Field & { name: string } => ({ ...labelField(survey, positions.get(name)!), name });
  return {
    columns,
    fields: {
      target: named(target),
      weight: weight === undefined ? undefined : { ...named(weight), form: 'numbers', isNumeric: true },
      columns: columns.map((column) => fieldFor(column, positions.get(column.name)!, survey)),
    },
    watched: columns
      .filter(({ name, leftOut }) => leftOut === EMPTY && positions.has(name))
      .map(({ name }) => named(name)),
  };
}

/** Corrects the kinds and decimal marks that a whole file contradicted. Returns whether a recount is due. */
export function reviseKinds(kinds: Map<string, Inference>, file: CountedFile, options: Options): boolean {
  const { part, setup, rows } = file;
  if (part.survey.share === 1) return false;
  const chosen = new Map(options.kinds);
  const revisions = new Map<string, Inference>();
  setup.watched.forEach(({ name, position }, at) => {
    const values = file.sighted[at];
    if (values.length === 0) return;
    revisions.set(name, inferKind(name, values, 1));
    const mark = markEvidence(values);
    if (mark === '.' || mark === ',') part.survey.columns[position].mark = mark;
  });
  setup.columns.forEach(({ name }, at) => {
    if (!setup.fields.columns[at]?.isNumeric || chosen.has(name)) return;
    const { count, missing, words = new Map<string, number>() } = file.strays[at];
    const recurs = kinds.get(name)!.isFewNumbers && [...words.values()].some((times) => times > 1);
    if (!recurs && !hasTooManyWords(count, rows - missing)) return;
    const values = [...words].flatMap(([word, times]) => Array<string>(Math.min(times, 10)).fill(word));
    revisions.set(name, recurs ? { kind: 'category' } : inferKind(name, values, 1));
  });
  for (const [name, inference] of revisions) kinds.set(name, inference);
  return revisions.size > 0;
}

export function checkUsable(columns: Column[], { variant }: Options): void {
  if (columns.some(isUsed)) return;
  const reasons = columns.slice(0, 5).map(({ name, leftOut }) => `${quoted(name)}: ${leftOut}`);
  throw new ModelError(
    `No column is left for ${RECIPES[variant].title} to learn from. ${reasons.join(' ')}${columns.length > 5 ? ' …' : ''} Choose another variant, or set a column's kind.`,
  );
}
