import type { LabelledBatch, NumberCells, WordCells } from '../batch';
import { addCounts, countsRow, emptyCounts, makeRoom } from '../counts';
import { ModelError } from '../model-error';
import { isNonNegative } from './categorical';
import type { Likelihood, Term, TermScorer } from './likelihood';
import type { Estimator } from './shares';
import { wordCounts } from './word-counts';
import { wordScorer } from './word-scorer';

/** A text column is a distribution of its own. */
export const wordShares = (estimate: Estimator): Likelihood<WordCells> => ({
  ...wordCounts(false),
  derive: (terms, { options }) =>
    terms.map(({ counts }) => {
      const { table, logs } = estimate(counts, options, 'word');
      return {
        table,
        scorer: () => wordScorer({ words: table.keys, classes: counts.classes, logs: logs(), oncePerRow: false }),
      };
    }),
});

function count({ counts }: Term, { numbers }: NumberCells, batch: LabelledBatch): void {
  const { rows, labels, weights, lines } = batch;
  counts.keys = ['total'];
  makeRoom(counts, batch.classes);
  const { cells } = counts;
  for (let row = 0; row < rows; row++) {
    const amount = numbers[row];
    if (amount >= 0) cells[labels[row]] += weights[row] * amount;
    else if (amount < 0) {
      const cause = `${amount} is negative, and this variant reads numbers as counts. Ignore the column, or choose another variant.`;
      throw new ModelError(cause, lines[row]);
    }
  }
}

const amountScorer = (logs: Float64Array): TermScorer<NumberCells> => ({
  formula: { shape: 'amount', logs },
  score({ numbers }, rows, scores, onGap) {
    const classes = logs.length;
    for (let row = 0; row < rows; row++) {
      const amount = numbers[row];
      // A count of 0 adds nothing, even against a log of 0.
      if (amount > 0)
        for (let label = 0; label < classes; label++) scores[row * classes + label] += amount * logs[label];
      else if (amount !== 0) onGap(row, amount < 0 ? 'unseen' : 'missing');
    }
  },
});

/** The number columns together are one distribution. */
export const columnShares = (estimate: Estimator): Likelihood<NumberCells> => ({
  form: 'numbers',
  count,
  merge: addCounts,
  settle: ({ counts }) =>
    counts.cells.every((total) => total < 1e290) ? {} : { leftOut: 'Its counts are too large.' },
  isWhole: (term) => term.counts.keys.length === 1 && isNonNegative(term),
  derive(terms, { options }) {
    const { classes } = terms[0].counts;
    const together = emptyCounts(['', ...terms.map(() => 'total')], classes);
    terms.forEach(({ counts }, at) => countsRow(together, at + 1).set(countsRow(counts, 0)));
    const { table, logs } = estimate(together, options, 'column');
    const all = logs();
    return terms.map((_, at) => ({
      table: {
        ...table,
        keys: ['total'],
        count: (_row, label) => table.count(at, label),
        fraction: (_row, label) => table.fraction(at, label),
      },
      scorer: () => amountScorer(all.subarray(at * classes, (at + 1) * classes)),
    }));
  },
});
