import type { NumberCells } from '../batch';
import type { Normal } from '../tables';
import { type Likelihood, rowWeight, type TermScorer } from './likelihood';
import { densityTerms, moments, readMoments } from './moments';

const PSEUDO_ROWS = 2;
/** Real tails are heavier than a normal's, so one value never counts for more than e^12 to 1. */
const LEAST_LOG_RATIO = -12;

function scorer(normals: Normal[], weight: number): TermScorer<NumberCells> {
  const { means, precisions, constants } = densityTerms(normals);
  const classes = normals.length;
  const logs = new Float64Array(classes);
  return {
    formula: { shape: 'normal', means, precisions, constants, tempered: { weight, least: LEAST_LOG_RATIO } },
    score({ numbers }, rows, scores, onGap) {
      for (let row = 0; row < rows; row++) {
        const value = numbers[row];
        if (value !== value) {
          onGap(row, 'missing');
          continue;
        }
        let best = -Number.MAX_VALUE;
        for (let label = 0; label < classes; label++) {
          const step = value - means[label];
          logs[label] = constants[label] - precisions[label] * step * step;
          best = Math.max(best, logs[label]);
        }
        for (let label = 0; label < classes; label++) {
          scores[row * classes + label] += weight * Math.max(logs[label] - best, LEAST_LOG_RATIO);
        }
      }
    },
  };
}

/** A normal density for each class, its variance drawn toward the classes' pooled one. */
export const shrunkGaussian: Likelihood<NumberCells> = {
  ...moments,
  derive: (terms, context) =>
    terms.map(({ counts, weight = 1 }) => {
      const { classes, whole } = readMoments(counts);
      const within = classes.reduce((total, { count, variance }) => total + count * variance, 0) / whole.count;
      const pooled = Math.max(within, whole.variance * 1e-4);
      const pseudo = PSEUDO_ROWS * rowWeight(context);
      const shrunk = ({ count, variance }: Normal): number => (count * variance + pseudo * pooled) / (count + pseudo);
      const normals = classes.map((normal) => (normal.count > 0 ? { ...normal, variance: shrunk(normal) } : normal));
      return { table: { shape: 'normal', classes: normals }, scorer: () => scorer(normals, weight) };
    }),
};
