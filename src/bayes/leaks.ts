import { sum } from './counts';
import { type Classifier, type Column, contextOf } from './model';
import { normalBelow } from './parameters';
import { deriveColumns } from './scorer';
import type { FrequencyTable, Normal } from './tables';

const LEAST_ROWS = 20;

/** The weight of the rows that guessing each value's commonest class gets right. A value of one row proves nothing. */
function rightByValue({ keys, count }: FrequencyTable, classes: number, unit: number): number {
  let right = 0;
  for (let row = 0; row < keys.length; row++) {
    let most = 0;
    for (let label = 0; label < classes; label++) most = Math.max(most, count(row, label));
    if (most > unit) right += most;
  }
  return right;
}

/** The same for cuts between neighbouring means, each as many deviations from one as from the other. */
function rightByCuts(normals: Normal[]): number {
  const sorted = normals.filter(({ count }) => count > 0).sort((a, b) => a.mean - b.mean);
  const cuts = sorted.slice(1).map((high, at) => {
    const low = sorted[at];
    return low.mean + (high.mean - low.mean) / (1 + Math.sqrt(high.variance / low.variance));
  });
  const inside = (normal: Normal, at: number): number =>
    normalBelow(cuts[at] ?? Infinity, normal) - normalBelow(cuts[at - 1] ?? -Infinity, normal);
  return sum(sorted.map((normal, at) => normal.count * inside(normal, at)));
}

/** The columns that alone get nearly every row right. */
export function leakingColumns(classifier: Classifier): Column[] {
  const { classWeights, rows } = contextOf(classifier);
  if (rows < LEAST_ROWS) return [];
  const total = sum(classWeights);
  const allowed = Math.min(0.01 * total, 0.05 * (total - Math.max(...classWeights)));
  const derived = deriveColumns(classifier);
  return classifier.columns.filter((_, at) =>
    derived[at].some(({ table }) => {
      if (table.shape === 'words' || table.shape === 'amount') return false;
      const right =
        table.shape === 'normal' ? rightByCuts(table.classes) : rightByValue(table, classWeights.length, total / rows);
      return total - right <= allowed;
    }),
  );
}
