import type { LabelledBatch } from './batch';
import { type Alignment, type Counts, emptyCounts, keepCommon, makeRoom, sum } from './counts';
import { likelihoodOf } from './likelihoods';
import type { Context } from './likelihoods/likelihood';
import { type Column, formOf } from './model';
import { ModelError } from './model-error';
import { quoted } from './phrases';
import type { Respelling } from './spelling';

const MAX_COUNTS = 20_000_000;
/** Keys are strings, which cost far more memory than their counts. */
const MAX_KEYS = 2_000_000;
/** The share of a limit at which `forgetOneOffs` acts. */
const CROWDED = 0.3;

/** Makes the choices that counting depends on, such as bins. */
export function prepareColumns(columns: Column[], sample: LabelledBatch): void {
  columns.forEach(({ terms }, at) => {
    for (const term of terms) likelihoodOf(term).prepare?.(term, sample.columns[at]!, sample.rows);
  });
}

export function countBatch(columns: Column[], batch: LabelledBatch): void {
  columns.forEach(({ name, terms }, at) => {
    const cells = batch.columns[at];
    if (!cells || terms.length === 0) return;
    // Checked first, because it is counting that takes the memory.
    if (cells.form !== 'numbers' && (cells.vocabulary.values.length - 1) * batch.classes > MAX_COUNTS) {
      throw tooLarge(name, '20,000,000 counts (values and words times classes)');
    }
    try {
      for (const term of terms) likelihoodOf(term).count(term, cells, batch);
    } catch (error) {
      throw error instanceof ModelError
        ? new ModelError(`In column ${quoted(name)}, ${error.message}`, error.line)
        : error;
    }
  });
}

/** Adds a batch's labels to a table of one column, which has a key for each. */
export function countLabels(counts: Counts, { rows, labels, weights }: LabelledBatch): void {
  makeRoom(counts, 1);
  const { cells, occurrences } = counts;
  for (let row = 0; row < rows; row++) {
    cells[labels[row]] += weights[row];
    occurrences[labels[row]]++;
  }
}

export const countsOf = (columns: Column[]): Counts[][] =>
  columns.map(({ terms }) => terms.map(({ counts }) => counts));

/** Adds counts made elsewhere, by another thread or on another fold. */
export function mergeCounts(columns: Column[], counts: Counts[][], alignment: Alignment): void {
  // New classes widen every table, so the size is checked before they do as well as after.
  checkSize(columns, alignment.classes);
  columns.forEach(({ terms }, column) => {
    terms.forEach((term, at) => likelihoodOf(term).merge(term.counts, counts[column][at], alignment));
  });
  checkSize(columns, alignment.classes);
}

/** Renumbers the classes; those given the same number become one. */
export function realign(columns: Column[], alignment: Alignment): void {
  for (const term of columns.flatMap(({ terms }) => terms)) {
    const counts = emptyCounts();
    likelihoodOf(term).merge(counts, term.counts, alignment);
    term.counts = counts;
  }
}

/** Tidies each term once all rows are in, and leaves out those of no use. Returns each column's respellings. */
export function settleColumns(columns: Column[], context: Context): Respelling[][] {
  return columns.map((column) => {
    const results = column.terms.map((term) => likelihoodOf(term).settle(term, context));
    // Auto would have no weight for a column that woke.
    if (results[0]?.isDormant && context.options.variant !== 'auto') column.dormant = column.terms;
    column.terms = column.terms.filter((_, at) => !results[at].leftOut);
    if (column.terms.length === 0) column.leftOut ??= results[0].leftOut;
    return results.flatMap(({ respellings = [] }) => respellings);
  });
}

const keysOf = ({ terms }: Column): number => sum(terms.map(({ counts }) => Math.max(0, counts.keys.length - 1)));

/** Makes room in a crowded model by dropping what only one row has had so far. Returns whether it did. */
export function forgetOneOffs(columns: Column[], classes: number): boolean {
  const open = columns.filter((column) => formOf(column) !== 'numbers');
  const keys = sum(open.map(keysOf));
  if (keys <= CROWDED * MAX_KEYS && keys * classes <= CROWDED * MAX_COUNTS) return false;
  for (const term of open.flatMap(({ terms }) => terms)) term.counts = keepCommon(term.counts, 2);
  return sum(open.map(keysOf)) < keys;
}

function checkSize(columns: Column[], classes: number): void {
  const sizes = columns.map(keysOf);
  const keys = sum(sizes);
  if (keys <= MAX_KEYS && keys * classes <= MAX_COUNTS) return;
  const largest = sizes.reduce((best, size, at) => (size > sizes[best] ? at : best), 0);
  const limit =
    keys > MAX_KEYS ? '2,000,000 distinct values and words' : '20,000,000 counts (values and words times classes)';
  throw tooLarge(columns[largest].name, limit);
}

const tooLarge = (column: string, limit: string): ModelError =>
  new ModelError(
    `The model would hold more than ${limit}, which is the limit. Column ${quoted(column)} has the most; ignore it, or train on fewer rows.`,
  );
