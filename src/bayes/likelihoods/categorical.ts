import type { CategoryCells, LabelledBatch } from '../batch';
import { addCounts, classTotals, type Counts, follow, keepCommon } from '../counts';
import { mergeSpellings } from '../spelling';
import { type FrequencyTable, smoothed } from '../tables';
import { EMPTY_COLUMN, type Likelihood, type Term } from './likelihood';
import { valueScorer } from './lookup';

export function countCodes(counts: Counts, codes: Int32Array, { rows, labels, weights }: LabelledBatch): void {
  const { cells, occurrences, classes } = counts;
  for (let row = 0; row < rows; row++) {
    const code = codes[row];
    cells[code * classes + labels[row]] += weights[row];
    occurrences[code]++;
  }
}

export const isNonNegative = ({ counts }: Term): boolean => counts.cells.every((cell) => cell >= 0);

/** Counts keyed by a vocabulary start with the row for missing cells. */
export const hasVocabulary = (term: Term): boolean =>
  term.counts.keys[0] === '' && term.counts.keys.lastIndexOf('') === 0 && isNonNegative(term);

/** P(x | y) = (N[x, y] + α) / (N[y] + α · values), where N[y] counts the rows in which the cell is present. */
export const categorical: Likelihood<CategoryCells> = {
  form: 'categories',
  count({ counts }, { codes, vocabulary }, batch) {
    follow(counts, vocabulary, batch.classes);
    countCodes(counts, codes, batch);
  },
  merge: addCounts,
  settle(term, { options }) {
    const { counts, respellings } = mergeSpellings(keepCommon(term.counts, 1), options.keepCase);
    term.counts = counts;
    return counts.keys.length > 1 ? { respellings } : EMPTY_COLUMN;
  },
  isWhole: hasVocabulary,
  derive: (terms, { options }) =>
    terms.map(({ counts }) => {
      const { cells, classes } = counts;
      const keys = counts.keys.slice(1);
      const totals = classTotals(counts, 1);
      const count = (row: number, label: number): number => cells[(row + 1) * classes + label];
      const table: FrequencyTable = {
        shape: 'values',
        keys,
        meaning: 'P(value | class)',
        count,
        fraction: (row, label) => smoothed(count(row, label), totals[label], options.alpha, keys.length),
      };
      return { table, scorer: () => valueScorer(table, classes, options.keepCase) };
    }),
};

/** Bernoulli on a column of two values is the categorical likelihood. */
export const twoValued: Likelihood<CategoryCells> = {
  ...categorical,
  settle(term, context) {
    const settled = categorical.settle(term, context);
    const values = term.counts.keys.length - 1;
    if (settled.leftOut || values === 2) return settled;
    return { leftOut: 'Bernoulli needs exactly two values in a category.', isDormant: values < 2 };
  },
};
