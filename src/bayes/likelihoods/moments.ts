import { byClass, type LabelledBatch, type NumberCells } from '../batch';
import { type Alignment, type Counts, countsRow, emptyCounts, makeRoom } from '../counts';
import type { Densities } from '../formula';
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

function count({ counts }: Term, { numbers }: NumberCells, batch: LabelledBatch): void {
  const { classes, weights } = batch;
  const { rows, starts } = byClass(batch);
  start(counts, classes);
  for (let label = 0; label < classes; label++) {
    const end = starts[label + 1];
    let at = starts[label];
    while (at < end && Number.isNaN(numbers[rows[at]])) at++;
    if (at === end) continue;
    // Sums are taken about the class's first value, so that a large offset costs no precision.
    const origin = numbers[rows[at]];
    let total = 0;
    let steps = 0;
    let squares = 0;
    for (; at < end; at++) {
      const row = rows[at];
      const step = numbers[row] - origin;
      if (step !== step) continue;
      const weight = weights[row];
      total += weight;
      steps += weight * step;
      squares += weight * step * step;
    }
    const shift = steps / total;
    join(counts, label, total, origin + shift, Math.max(0, squares - shift * steps));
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
  if (whole.count === 0) return EMPTY_COLUMN;
  if (!(whole.variance < 1e290)) return { leftOut: 'Its numbers are too large to square.' };
  return whole.variance > 1e-270 ? {} : CONSTANT_COLUMN;
}

const isWhole = (term: Term): boolean =>
  term.counts.keys.join() === KEYS.join() &&
  [0, 2].every((row) => countsRow(term.counts, row).every((cell) => cell >= 0)) &&
  !settle(term).leftOut;

/** Counting for the likelihoods that need each class's mean and variance. */
export const moments: Omit<Likelihood<NumberCells>, 'derive'> = { form: 'numbers', count, merge, settle, isWhole };

export const densityTerms = (normals: Normal[]): Densities => ({
  means: Float64Array.from(normals, ({ mean }) => mean),
  precisions: Float64Array.from(normals, ({ variance }) => 0.5 / variance),
  constants: Float64Array.from(normals, ({ variance }) => -0.5 * Math.log(2 * Math.PI * variance)),
});
