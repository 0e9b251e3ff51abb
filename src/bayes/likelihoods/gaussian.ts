import type { NumberCells } from '../batch';
import type { Normal } from '../tables';
import type { Likelihood, TermScorer } from './likelihood';
import { densityTerms, moments, readMoments } from './moments';

/** Keeps the density finite for a class with no spread when smoothing is off. */
const LEAST_VARIANCE_SHARE = 1e-30;

function scorer(normals: Normal[]): TermScorer<NumberCells> {
  const { means, precisions, constants } = densityTerms(normals);
  const classes = normals.length;
  return {
    formula: { shape: 'normal', means, precisions, constants },
    score({ numbers }, rows, scores, onGap) {
      for (let row = 0; row < rows; row++) if (numbers[row] !== numbers[row]) onGap(row, 'missing');
      // Two classes at a time, which share the loads and checks.
      for (let label = 0; label < classes; label += 2) {
        const next = Math.min(label + 1, classes - 1);
        const [mean, precision, constant] = [means[label], precisions[label], constants[label]];
        const [nextMean, nextPrecision, nextConstant] = [means[next], precisions[next], constants[next]];
        for (let row = 0, at = label; row < rows; row++, at += classes) {
          const value = numbers[row];
          if (value !== value) continue;
          scores[at] += constant - precision * (value - mean) * (value - mean);
          if (next > label) scores[at + 1] += nextConstant - nextPrecision * (value - nextMean) * (value - nextMean);
        }
      }
    },
  };
}

/** A normal density for each class. The floor on its variance follows the column's own, so units never matter. */
export const gaussian: Likelihood<NumberCells> = {
  ...moments,
  derive: (terms, { options }) =>
    terms.map(({ counts }) => {
      const { classes, whole } = readMoments(counts);
      const floor = Math.max(options.varSmoothing, LEAST_VARIANCE_SHARE) * whole.variance;
      const normals = classes.map((normal) => ({ ...normal, variance: normal.variance + floor }));
      return { table: { shape: 'normal', classes: normals }, scorer: () => scorer(normals) };
    }),
};
