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
      // Three classes at a time, which share the loads and checks.
      for (let label = 0; label < classes; label += 3) {
        const more = classes - 1 - label;
        const [b, c] = [label + Math.min(1, more), label + Math.min(2, more)];
        const [meanA, precisionA, constantA] = [means[label], precisions[label], constants[label]];
        const [meanB, precisionB, constantB] = [means[b], precisions[b], constants[b]];
        const [meanC, precisionC, constantC] = [means[c], precisions[c], constants[c]];
        for (let row = 0, at = label; row < rows; row++, at += classes) {
          const value = numbers[row];
          if (value !== value) {
            if (label === 0) onGap(row, 'missing');
            continue;
          }
          scores[at] += constantA - precisionA * (value - meanA) * (value - meanA);
          if (more > 0) scores[at + 1] += constantB - precisionB * (value - meanB) * (value - meanB);
          if (more > 1) scores[at + 2] += constantC - precisionC * (value - meanC) * (value - meanC);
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
