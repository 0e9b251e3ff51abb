import type { LabelledBatch } from './batch';
import { seededRandom } from './random';

/** The rows in a seeded random order. */
export function shuffledRows(count: number): number[] {
  const random = seededRandom(count);
  const rows = Array.from({ length: count }, (_, row) => row);
  for (let at = count - 1; at > 0; at--) {
    const other = Math.floor(random() * (at + 1));
    [rows[at], rows[other]] = [rows[other], rows[at]];
  }
  return rows;
}

/** Deals the shuffled rows of each class in turn into the folds. Each fold's rows are in file order. */
export function stratifiedFolds({ rows, labels }: LabelledBatch, count: number): number[][] {
  const foldOf = new Int32Array(rows);
  shuffledRows(rows)
    .sort((a, b) => labels[a] - labels[b])
    .forEach((row, at) => (foldOf[row] = at % count));
  const folds = Array.from({ length: count }, (): number[] => []);
  foldOf.forEach((fold, row) => folds[fold].push(row));
  return folds;
}
