import { sum } from '../counts';
import { minimise } from './minimise';

/** Each term's scores for rows that it did not learn from. */
export interface HeldOutScores {
  classes: number;
  labels: Int32Array;
  /** With a mean of 1; 0 for a row that is not to count. */
  rowWeights: Float64Array;
  logPrior: number[];
  /** For each term, class by class from the second on: each row's score less that of the first class. */
  terms: Float32Array[];
}

export interface Fit {
  weights: number[];
  offsets: number[];
  loss: number;
}

const PULL_TO_MEAN = 2;
const PULL_TO_ZERO = 0.1;
const OFFSET_PULL = 0.5;

/**
 * Attribute-weighted naive Bayes (Zaidi and others, 2013): a weight of 0 or more for each term and an offset
 * for each class, which minimise the summed log-loss + 2·Σ(w - mean w)² + 0.1·Σw² + 0.5·Σ offset².
 */
export function fitWeights(held: HeldOutScores): Fit {
  const { classes, terms, labels, logPrior } = held;
  const rows = labels.length;
  const scores = new Float64Array(rows * (classes - 1));

  const fours = Array.from({ length: Math.ceil(terms.length / 4) }, (_, four) =>
    [0, 1, 2, 3].map((at) => terms[4 * four + at] ?? terms[0]),
  );

  function objective(point: Float64Array, gradient: Float64Array): number {
    const weights = point.subarray(0, terms.length);
    const offsets = point.subarray(terms.length);
    for (let label = 1; label < classes; label++) {
      const lead = logPrior[label] + offsets[label] - logPrior[0] - offsets[0];
      scores.fill(lead, (label - 1) * rows, label * rows);
    }
    fours.forEach((four, at) => addWeighted(scores, four, weights.subarray(4 * at)));
    let loss = toResiduals(scores, held);

    const slopes = fours.flatMap((four) => products(scores, four));
    const mean = sum(weights) / terms.length;
    weights.forEach((weight, at) => {
      loss += PULL_TO_MEAN * (weight - mean) ** 2 + PULL_TO_ZERO * weight ** 2;
      gradient[at] = slopes[at] + 2 * PULL_TO_MEAN * (weight - mean) + 2 * PULL_TO_ZERO * weight;
    });
    const residuals = logPrior.slice(1).map((_, at) => sum(scores.subarray(at * rows, (at + 1) * rows)));
    [-sum(residuals), ...residuals].forEach((residual, label) => {
      loss += OFFSET_PULL * offsets[label] ** 2;
      gradient[terms.length + label] = residual + 2 * OFFSET_PULL * offsets[label];
    });
    return loss;
  }

  const start = new Float64Array(terms.length + classes).fill(1 / Math.sqrt(terms.length), 0, terms.length);
  const point = minimise(objective, start, terms.length, roughCurvature(held));
  return {
    weights: [...point.subarray(0, terms.length)],
    offsets: [...point.subarray(terms.length)],
    loss: objective(point, new Float64Array(point.length)),
  };
}

/** These two loops are most of the fit. They take the terms four at a time, to load each score once for the four. */
function addWeighted(scores: Float64Array, [a, b, c, d]: Float32Array[], weights: Float64Array): void {
  const [forA, forB, forC, forD] = [0, 1, 2, 3].map((at) => weights[at] ?? 0);
  for (let at = 0; at < scores.length; at++) scores[at] += forA * a[at] + forB * b[at] + forC * c[at] + forD * d[at];
}

function products(residuals: Float64Array, [a, b, c, d]: Float32Array[]): number[] {
  let withA = 0;
  let withB = 0;
  let withC = 0;
  let withD = 0;
  for (let at = 0; at < residuals.length; at++) {
    const residual = residuals[at];
    withA += residual * a[at];
    withB += residual * b[at];
    withC += residual * c[at];
    withD += residual * d[at];
  }
  return [withA, withB, withC, withD];
}

/** Replaces each score by the loss's slope along it, probability less truth, and returns the loss. */
function toResiduals(scores: Float64Array, { labels, rowWeights }: HeldOutScores): number {
  const rows = labels.length;
  let loss = 0;
  for (let row = 0; row < rows; row++) {
    const own = (labels[row] - 1) * rows + row;
    const ownScore = own < 0 ? 0 : scores[own];
    let best = 0;
    for (let at = row; at < scores.length; at += rows) best = Math.max(best, scores[at]);
    let total = Math.exp(-best);
    for (let at = row; at < scores.length; at += rows) total += scores[at] = Math.exp(scores[at] - best);
    const weight = rowWeights[row];
    loss += weight * (Math.log(total) + best - ownScore);
    for (let at = row; at < scores.length; at += rows) scores[at] *= weight / total;
    if (own >= 0) scores[own] -= weight;
  }
  return loss;
}

function roughCurvature({ terms, classes, labels, logPrior }: HeldOutScores): Float64Array {
  // The curvature along a term is the variance of its scores under each row's probabilities, about a tenth
  // of their mean square once the model is fairly sure.
  const spread = (term: Float32Array): number => {
    let squares = 0;
    for (let at = 0; at < term.length; at++) squares += term[at] * term[at];
    return squares / (classes - 1);
  };
  return Float64Array.from([
    ...terms.map((term) => 0.1 * spread(term) + 2 * PULL_TO_MEAN),
    ...logPrior.map((log) => 0.3 * labels.length * Math.exp(log) + 2 * OFFSET_PULL),
  ]);
}
