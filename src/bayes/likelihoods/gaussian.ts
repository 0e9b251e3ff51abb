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
    score({ numbers }, rows, scores, onGap) {
      for (let row = 0; row < rows; row++) if (numbers[row] !== numbers[row]) onGap(row, 'missing');
      for (let label = 0; label < classes; label++) {
        const mean = means[label];
        const precision = precisions[label];
        const constant = constants[label];
        for (let row = 0, at = label; row < rows; row++, at += classes) {
          const step = numbers[row] - mean;
          if (step === step) scores[at] += constant - precision * step * step;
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
