import type { Cells, LabelledBatch } from '../batch';
import type { Alignment, Counts } from '../counts';
import type { Formula } from '../formula';
import type { Options } from '../options';
import type { Respelling } from '../spelling';
import type { Table } from '../tables';

/** One likelihood on one column: what it counted, and what was chosen for it. */
export interface Term {
  likelihood: string;
  /** Multiplies the term's log-likelihood; 1 if absent. */
  weight?: number;
  threshold?: number;
  /** A column's values, if it has at most two and they chose the threshold. */
  levels?: number[];
  edges?: number[];
  width?: number;
  alpha?: number;
  counts: Counts;
}

export interface Context {
  options: Options;
  /** Labelled rows, and each class's total weight. */
  rows: number;
  classWeights: number[];
}

/** The weight of an average row, which makes "one pseudo-row" independent of the scale of the weights. */
export const rowWeight = ({ classWeights, rows }: Context): number => classWeights.reduce((a, b) => a + b) / rows;

/** Told of each cell that is missing or unseen; `isEvidence` if it was scored all the same. */
export type OnGap = (row: number, gap: 'missing' | 'unseen', isEvidence?: boolean) => void;

export interface Push {
  word: string;
  scores: Float64Array;
}

export interface TermScorer<C extends Cells = Cells> {
  /** Adds each row's log-likelihoods to `scores`, which has a number for each row and class. */
  score(cells: C, rows: number, scores: Float64Array, onGap: OnGap): void;
  /** Absent for a text. */
  formula?: Formula;
  /** A text's score, word by word. */
  pushes?(cells: C, row: number): Push[];
}

export interface Derived<C extends Cells = Cells> {
  table: Table;
  scorer: () => TermScorer<C>;
}

export interface Settled {
  /** Why the column is of no use. */
  leftOut?: string;
  /** Whether more rows could change that. */
  isDormant?: boolean;
  respellings?: Respelling[];
}

export interface Likelihood<C extends Cells = Cells> {
  form: C['form'];
  /** Makes, from a sample, the choices that counting depends on. */
  prepare?(term: Term, cells: C, rows: number): void;
  count(term: Term, cells: C, batch: LabelledBatch): void;
  merge(into: Counts, from: Counts, alignment: Alignment): void;
  /** Tidies the counts once all rows are in. */
  settle(term: Term, context: Context): Settled;
  /** Undoes what `settle` did that counting more rows cannot work with. */
  reopen?(term: Term): void;
  /** Whether a term from a model file has the rows and settings that `derive` needs. */
  isWhole(term: Term): boolean;
  /** Takes all the model's terms of this likelihood, since some share one distribution. */
  derive(terms: Term[], context: Context): Derived<C>[];
  /** Settings to choose among on held-out rows. */
  alternatives?: Partial<Term>[];
}

export const EMPTY_COLUMN: Settled = { leftOut: 'It has no value of its kind.', isDormant: true };
export const CONSTANT_COLUMN: Settled = { leftOut: 'It has the same value in every row.', isDormant: true };
