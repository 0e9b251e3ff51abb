import type { LabelledBatch, NumberCells } from '../batch';
import { type Alignment, type Counts, countsRow, emptyCounts, makeRoom } from '../counts';
import type { Normal } from '../tables';
import { CONSTANT_COLUMN, EMPTY_COLUMN, type Likelihood, type Settled, type Term } from './likelihood';

const KEYS = ['count', 'mean', 'squared deviations'];

/** Joins a group to a class's moments (Chan, Golub and LeVeque, 1979). */
function join({ cells, classes }: Counts, label: number, count: number, mean: number, squares: number): void {
  if (count === 0) return;
  const before = cells[label];
  const share = count / (before + count);
  const step = mean - cells[classes + label];
  cells[label] += count;
  cells[classes + label] += step * share;
  cells[2 * classes + label] += squares + (before > 0 ? step * step * before * share : 0);
}

function start(counts: Counts, classes: number): void {
  counts.keys = KEYS;
  makeRoom(counts, classes);
}

let scratch = new Float64Array(0);

function count({ counts }: Term, { numbers }: NumberCells, { rows, classes, labels, weights }: LabelledBatch): void {
  start(counts, classes);
  if (scratch.length < 4 * classes) scratch = new Float64Array(4 * classes);
  const sums = scratch.fill(0);
  // Sums are taken about each class's first value, so that a large offset costs no precision.
  for (let row = 0; row < rows; row++) {
    const value = numbers[row];
    if (value !== value) continue;
    const at = labels[row] << 2;
    const weight = weights[row];
    if (sums[at] === 0) sums[at + 1] = value;
    const step = value - sums[at + 1];
    sums[at] += weight;
    sums[at + 2] += weight * step;
    sums[at + 3] += weight * step * step;
  }
  for (let label = 0, at = 0; label < classes; label++, at += 4) {
    const shift = sums[at + 2] / sums[at];
    join(counts, label, sums[at], sums[at + 1] + shift, Math.max(0, sums[at + 3] - shift * sums[at + 2]));
  }
}

function merge(into: Counts, from: Counts, { classes, classMap }: Alignment): void {
  start(into, classes);
  const [counts, means, squares] = KEYS.map((_, row) => countsRow(from, row));
  counts.forEach((rows, label) => join(into, classMap[label], rows, means[label], squares[label]));
}

/** Each class's population moments, and the whole column's. */
export function readMoments(counts: Counts): { classes: Normal[]; whole: Normal } {
  const normalsOf = ({ cells, classes }: Counts): Normal[] =>
    Array.from({ length: classes }, (_, label) => ({
      count: cells[label],
      mean: cells[classes + label],
      variance: cells[2 * classes + label] / cells[label],
    }));
  const all = emptyCounts();
  merge(all, counts, { classes: 1, classMap: new Int32Array(counts.classes) });
  const [whole] = normalsOf(all);
  return { whole, classes: normalsOf(counts).map((normal) => (normal.count > 0 ? normal : { ...whole, count: 0 })) };
}

function settle({ counts }: Term): Settled {
  const { whole } = readMoments(counts);
  if (whole.count === 0) return { leftOut: EMPTY_COLUMN };
  if (!(whole.variance < 1e290)) return { leftOut: 'Its numbers are too large to square.' };
  return whole.variance > 1e-270 ? {} : { leftOut: CONSTANT_COLUMN };
}

const isWhole = (term: Term): boolean =>
  term.counts.keys.join() === KEYS.join() &&
  [0, 2].every((row) => countsRow(term.counts, row).every((cell) => cell >= 0)) &&
  !settle(term).leftOut;

/** Counting for the likelihoods that need each class's mean and variance. */
export const moments: Omit<Likelihood<NumberCells>, 'derive'> = { form: 'numbers', count, merge, settle, isWhole };

/** The log density of class k is `constants[k] - precisions[k] * (x - means[k])²`. */
export const densityTerms = (normals: Normal[]): Record<'means' | 'precisions' | 'constants', Float64Array> => ({
  means: Float64Array.from(normals, ({ mean }) => mean),
  precisions: Float64Array.from(normals, ({ variance }) => 0.5 / variance),
  constants: Float64Array.from(normals, ({ variance }) => -0.5 * Math.log(2 * Math.PI * variance)),
});
