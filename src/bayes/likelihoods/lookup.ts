import { type CategoryCells, MISSING, type NumberCells, type Vocabulary } from '../batch';
import { valueFinder } from '../spelling';
import { type FrequencyTable, logProbabilities } from '../tables';
import { binCodes } from './bins';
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

/** Scores cells that each select one row of `logs`; `rowOf[code]` is that row. */
const rowAdder =
  (logs: Float64Array, classes: number) =>
  (codes: Int32Array, rowOf: number[], rows: number, scores: Float64Array, onGap: OnGap): void => {
    for (let row = 0; row < rows; row++) {
      const found = rowOf[codes[row]];
      if (codes[row] === MISSING) onGap(row, 'missing', found !== NO_ROW);
      else if (found === NO_ROW) onGap(row, 'unseen');
      if (found === NO_ROW) continue;
      for (let label = 0; label < classes; label++) scores[row * classes + label] += logs[found * classes + label];
    }
  };

export function valueScorer(
  table: FrequencyTable,
  classes: number,
  keepCase: boolean,
  weight = 1,
): TermScorer<CategoryCells> {
  const logs = logProbabilities(table, classes).map((log) => weight * log);
  const add = rowAdder(logs, classes);
  const translate = translator(valueFinder(table.keys, keepCase));
  return {
    formula: { shape: 'values', keys: table.keys, logs },
    score: ({ codes, vocabulary }, rows, scores, onGap) => add(codes, translate(vocabulary), rows, scores, onGap),
  };
}

/** The table has a row for each range, after one for missing cells if it learned from them. */
export function rangeScorer(
  table: FrequencyTable,
  classes: number,
  edges: number[],
  weight = 1,
): TermScorer<NumberCells> {
  const logs = logProbabilities(table, classes).map((log) => weight * log);
  const add = rowAdder(logs, classes);
  const hasMissing = table.keys[0] === '';
  const rowOf = [...(hasMissing ? [] : [NO_ROW]), ...table.keys.keys()];
  return {
    formula: { shape: 'ranges', edges, hasMissing, logs },
    score: ({ numbers }, rows, scores, onGap) => add(binCodes(edges, numbers, rows), rowOf, rows, scores, onGap),
  };
}
