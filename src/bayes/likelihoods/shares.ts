import { classTotals, type Counts, countsRow, sum } from '../counts';
import type { Options } from '../options';
import { type FrequencyTable, logProbabilities, smoothed } from '../tables';

/** One distribution over words or count columns: its table, and what one occurrence adds to a score. */
export interface Shares {
  table: FrequencyTable;
  logs: () => Float64Array;
}

/** The first row of the counts is not an outcome. */
export type Estimator = (counts: Counts, options: Pick<Options, 'alpha' | 'norm'>, noun: 'word' | 'column') => Shares;

/** θ[i, y] = (N[i, y] + α) / (N[y] + α · outcomes). */
export const multinomialShares: Estimator = (counts, { alpha }, noun) => {
  const { cells, classes } = counts;
  const keys = counts.keys.slice(1);
  const totals = classTotals(counts, 1);
  const count = (row: number, label: number): number => cells[(row + 1) * classes + label];
  const table: FrequencyTable = {
    shape: noun === 'word' ? 'words' : 'amount',
    keys,
    meaning: `P(${noun} | class)`,
    count,
    fraction: (row, label) => smoothed(count(row, label), totals[label], alpha, keys.length),
  };
  return { table, logs: () => logProbabilities(table, classes) };
};

/** The same shares from the other classes' counts, scored against the class (Rennie and others, 2003). */
export const complementShares: Estimator = (counts, options, noun) => {
  const { classes } = counts;
  const others = { ...counts, cells: counts.cells.slice() };
  counts.keys.forEach((_, row) => {
    const cells = countsRow(others, row);
    const total = sum(cells);
    cells.forEach((cell, label) => (cells[label] = Math.max(0, total - cell)));
  });
  const complement = multinomialShares(others, options, noun);
  const { count } = multinomialShares(counts, options, noun).table;
  return {
    table: { ...complement.table, count, meaning: `P(${noun} | other classes)`, isComplement: true },
    logs: () => (options.norm ? normalised(complement.logs(), classes) : complement.logs().map((log) => -log)),
  };
};

/** Each class's logs as shares of their sum. With alpha 0, the limit: the infinite ones share it all. */
function normalised(logs: Float64Array, classes: number): Float64Array {
  const totals = new Float64Array(classes);
  const infinite = new Int32Array(classes);
  logs.forEach((log, at) => (log === -Infinity ? infinite[at % classes]++ : (totals[at % classes] += log)));
  return logs.map((log, at) => {
    const label = at % classes;
    return infinite[label] > 0 ? Number(log === -Infinity) / infinite[label] : log / totals[label] || 0;
  });
}
