import { type CategoryCells, MISSING, type Vocabulary } from '../batch';
import { valueFinder } from '../spelling';
import { type FrequencyTable, logProbabilities } from '../tables';
import type { OnGap, TermScorer } from './likelihood';

export const NO_ROW = -1;

/** Makes a function that gives, for each code of a growing vocabulary, its row in a table. */
export function translator(find: (value: string) => number): (vocabulary: Vocabulary) => number[] {
  const translations = new WeakMap<Vocabulary, number[]>();
  return (vocabulary) => {
    const rows = translations.get(vocabulary) ?? [];
    translations.set(vocabulary, rows);
    while (rows.length < vocabulary.values.length) rows.push(find(vocabulary.values[rows.length]));
    return rows;
  };
}

/** Scores cells that each select one row of a table; `rowOf[code]` is that row. */
export function rowAdder(
  table: FrequencyTable,
  classes: number,
  weight: number,
): (codes: Int32Array, rowOf: number[], rows: number, scores: Float64Array, onGap: OnGap) => void {
  const logs = logProbabilities(table, classes).map((log) => weight * log);
  return (codes, rowOf, rows, scores, onGap) => {
    for (let row = 0; row < rows; row++) {
      const found = rowOf[codes[row]];
      if (codes[row] === MISSING) onGap(row, 'missing', found !== NO_ROW);
      else if (found === NO_ROW) onGap(row, 'unseen');
      if (found === NO_ROW) continue;
      for (let label = 0; label < classes; label++) scores[row * classes + label] += logs[found * classes + label];
    }
  };
}

export function valueScorer(
  table: FrequencyTable,
  classes: number,
  keepCase: boolean,
  weight = 1,
): TermScorer<CategoryCells> {
  const add = rowAdder(table, classes, weight);
  const translate = translator(valueFinder(table.keys, keepCase));
  return {
    score: ({ codes, vocabulary }, rows, scores, onGap) => add(codes, translate(vocabulary), rows, scores, onGap),
  };
}
