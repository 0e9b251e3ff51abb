import type { LabelledBatch, NumberCells } from '../batch';
import { addCounts, classTotals, countsRow, emptyCounts, makeRoom, rowFinder, sameClasses, sum } from '../counts';
import { type FrequencyTable, smoothed } from '../tables';
import { isNonNegative } from './categorical';
import { EMPTY_COLUMN, type Likelihood, type Term } from './likelihood';
import { rangeScorer } from './lookup';

const OFF_ON = ['off', 'on'];
const FIRST_LEVEL = 2;

/**
 * Whether a column has exactly two values is known only at the end. So its first two values are
 * counted under their own names, and only further ones are counted as off or on straight away.
 */
function count({ counts, threshold = 0 }: Term, { numbers }: NumberCells, batch: LabelledBatch): void {
  const { rows, labels, weights, classes } = batch;
  if (counts.keys.length === 0) counts.keys = [...OFF_ON];
  for (let row = 0, last = NaN; row < rows && counts.keys.length < FIRST_LEVEL + 2; row++) {
    if (!Number.isNaN(numbers[row]) && numbers[row] !== last) rowFinder(counts)(String((last = numbers[row])));
  }
  makeRoom(counts, classes);
  const { cells, keys } = counts;
  const first = Number(keys[FIRST_LEVEL]);
  const second = Number(keys[FIRST_LEVEL + 1]);
  for (let row = 0; row < rows; row++) {
    const value = numbers[row];
    const level = +(value === first) + (+(value === second) << 1);
    if (level > 0) cells[(level + 1) * classes + labels[row]] += weights[row];
    else if (value === value) cells[+(value > threshold) * classes + labels[row]] += weights[row];
  }
}

/** Gives the rows new keys, and adds up those that get the same. */
function rekey(term: Term, keys: string[]): void {
  const { counts } = term;
  term.counts = emptyCounts(OFF_ON, counts.classes);
  addCounts(term.counts, { ...counts, keys }, sameClasses(counts.classes));
}

/** P(on | y) = (N[on, y] + α) / (N[y] + 2α), where a number is on above the threshold. */
export const bernoulli: Likelihood<NumberCells> = {
  form: 'numbers',
  count,
  merge: addCounts,
  settle(term, { options: { binarize } }) {
    const { counts } = term;
    if (sum(counts.cells) === 0) return EMPTY_COLUMN;
    const levels = counts.keys.slice(FIRST_LEVEL).map(Number);
    const hasFewValues = levels.length <= 2 && sum(countsRow(counts, 0)) + sum(countsRow(counts, 1)) === 0;
    term.levels = hasFewValues && binarize === undefined ? levels.toSorted((a, b) => a - b) : undefined;
    const threshold = (term.threshold = binarize ?? (term.levels?.length === 2 ? term.levels[0] : 0));
    rekey(term, [...OFF_ON, ...levels.map((level) => OFF_ON[Number(level > threshold)])]);
    return {};
  },
  reopen(term) {
    const { levels = [], threshold = 0 } = term;
    const levelOf = (state: number): number | undefined => levels.find((level) => Number(level > threshold) === state);
    rekey(
      term,
      OFF_ON.map((name, state) => String(levelOf(state) ?? name)),
    );
  },
  isWhole: (term) => term.counts.keys.join() === OFF_ON.join() && term.threshold !== undefined && isNonNegative(term),
  derive: (terms, { options }) =>
    terms.map(({ counts, threshold = 0 }) => {
      const totals = classTotals(counts);
      const countOf = (row: number, label: number): number => counts.cells[row * counts.classes + label];
      const table: FrequencyTable = {
        shape: 'values',
        keys: [`off (up to ${threshold})`, `on (above ${threshold})`],
        meaning: 'P(state | class)',
        count: countOf,
        fraction: (row, label) => smoothed(countOf(row, label), totals[label], options.alpha, 2),
      };
      return { table, scorer: () => rangeScorer(table, counts.classes, [threshold]) };
    }),
};
