import type { CategoryCells } from '../batch';
import { classTotals, type Counts, keepCommon, rowTotals, sum } from '../counts';
import type { FrequencyTable } from '../tables';
import { categorical } from './categorical';
import { type Context, type Likelihood, rowWeight } from './likelihood';
import { valueScorer } from './lookup';

/** What only one row says can identify it, and teaches little. Tiny tables keep everything. */
export const leastOccurrences = ({ rows }: Context): number => (rows >= 20 ? 2 : 1);

/**
 * P(x | y) = (N[x, y] + P(x)) / (N[y] + 1): one pseudo-row, spread as the values are overall.
 * The first row, for missing cells, is a value like any other if there were any.
 */
export function shrunkFrequencies(
  counts: Counts,
  context: Context,
): Pick<FrequencyTable, 'keys' | 'count' | 'fraction'> {
  const { cells, classes } = counts;
  const masses = rowTotals(counts);
  const first = masses[0] > 0 ? 0 : 1;
  const totals = classTotals(counts);
  const pseudo = rowWeight(context);
  const scale = pseudo / sum(totals);
  const keys = counts.keys.slice(first);
  // A bin that no row fell in still needs a probability above 0.
  const added = masses.slice(first).map((mass) => scale * (mass || pseudo));
  const count = (row: number, label: number): number => cells[(row + first) * classes + label];
  return { keys, count, fraction: (row, label) => [count(row, label), added[row], totals[label], pseudo] };
}

export const shrunkCategorical: Likelihood<CategoryCells> = {
  ...categorical,
  settle(term, context) {
    const settled = categorical.settle(term, context);
    term.counts = keepCommon(term.counts, leastOccurrences(context));
    return settled.leftOut || term.counts.keys.length > 1 ? settled : { leftOut: 'None of its values occurs twice.' };
  },
  isWhole: (term) => categorical.isWhole(term) && sum(term.counts.cells) > 0,
  derive: (terms, context) =>
    terms.map(({ counts, weight }) => {
      const table: FrequencyTable = {
        shape: 'values',
        meaning: 'P(value | class)',
        ...shrunkFrequencies(counts, context),
      };
      return { table, scorer: () => valueScorer(table, counts.classes, context.options.keepCase, weight) };
    }),
};
