import type { Form } from './batch';
import { emptyCounts } from './counts';
import type { Evaluation } from './evaluation/schema';
import { likelihoodOf } from './likelihoods';
import type { Context, Term } from './likelihoods/likelihood';
import type { Options } from './options';
import type { Note, Source } from './provenance';
import { type Kind, RECIPES, WIDE_NUMBER_COLUMNS } from './variants';

export interface ClassSummary {
  name: string;
  count: number;
  /** The count, with rows weighted. */
  weight: number;
  /** Added to the log prior; fitted by `auto`. */
  offset?: number;
}

export interface Column {
  name: string;
  kind: Kind;
  /** How its numbers were written, if not plainly. A cell with another unit is no number of this column. */
  written?: { decimal: '.' | ','; unit?: string };
  /** Why the column has no terms. */
  leftOut?: string;
  terms: Term[];
  /** The terms of a column that is left out only until more rows give it something to say. */
  dormant?: Term[];
}

/** All that scoring needs. */
export interface Classifier {
  options: Options;
  classes: ClassSummary[];
  /** Every column but the target, in the file's order. */
  columns: Column[];
}

export interface Model extends Classifier {
  target: string;
  /** Where the target stood among the columns, from 0, for files that match by position. */
  targetPosition: number;
  sources: Source[];
  notes: Note[];
  evaluation?: Evaluation;
}

const PLURALS: Record<Kind, string> = {
  number: 'numbers',
  category: 'categories',
  text: 'text',
  ignored: 'ignored columns',
};

/** Columns with the variant's likelihoods, and nothing counted yet. */
export function withTerms(columns: Omit<Column, 'terms'>[], options: Options): Column[] {
  const { likelihoods, title, whenWide } = RECIPES[options.variant];
  const isWide = columns.filter(({ kind }) => kind === 'number').length > WIDE_NUMBER_COLUMNS;
  const byKind = { ...likelihoods, ...(isWide && whenWide) };
  return columns.map(({ name, kind, written, leftOut }) => {
    if (kind === 'ignored') return { name, kind, leftOut, terms: [] };
    const terms = byKind[kind]?.map((likelihood) => ({
      likelihood,
      threshold: likelihood === 'bernoulli' ? options.binarize : undefined,
      counts: emptyCounts(),
    }));
    if (!terms) return { name, kind, leftOut: `${title} does not use ${PLURALS[kind]}.`, terms: [] };
    return { name, kind, written: kind === 'number' ? written : undefined, terms };
  });
}

/** A spread would change the term's hidden class once V8 had seen it often, and undo the counting loops' optimisation. */
export const blankTerm = (term: Term): Term => Object.assign({}, term, { counts: emptyCounts() });

/** The same columns and choices, with nothing counted. */
export const blankColumns = (columns: Column[]): Column[] =>
  columns.map((column) => ({ ...column, terms: column.terms.map(blankTerm) }));

/** The form in which a column's cells are wanted, if at all. */
export const formOf = ({ terms }: Column): Form | undefined => terms[0] && likelihoodOf(terms[0]).form;

export const isUsed = ({ terms }: Column): boolean => terms.length > 0;

export const rowsOf = (classes: ClassSummary[]): number => classes.reduce((rows, { count }) => rows + count, 0);

export const contextOf = ({ options, classes }: Pick<Classifier, 'options' | 'classes'>): Context => ({
  options,
  rows: rowsOf(classes),
  classWeights: classes.map(({ weight }) => weight),
});
