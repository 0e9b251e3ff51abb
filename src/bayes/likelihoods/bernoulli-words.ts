import type { WordCells } from '../batch';
import { type FrequencyTable, logProbabilities, probability, smoothed } from '../tables';
import type { Likelihood } from './likelihood';
import { wordCounts } from './word-counts';
import { wordScorer, type WordScoring } from './word-scorer';

/**
 * Σ log(1 - P) over the words that a row lacks, as the sum over all words less those it has.
 * With alpha 0 a word can be certain; such words are counted apart, to avoid ∞ - ∞.
 */
function absence(table: FrequencyTable, classes: number): WordScoring['absence'] {
  const logs = new Float64Array(table.keys.length * classes);
  const allAbsent = new Float64Array(classes);
  const certain = new Int32Array(classes);
  logs.forEach((_, at) => {
    const label = at % classes;
    logs[at] = Math.log1p(-probability(table, Math.floor(at / classes), label));
    if (logs[at] === -Infinity) certain[label]++;
    else allAbsent[label] += logs[at];
  });
  return (present, label) => {
    let total = allAbsent[label];
    let lacking = certain[label];
    for (const word of present) {
      if (logs[word * classes + label] === -Infinity) lacking--;
      else total -= logs[word * classes + label];
    }
    return lacking > 0 ? -Infinity : total;
  };
}

/** Each word is present or absent: P(present | y) = (N[word, y] + α) / (N[y] + 2α). */
export const bernoulliWords: Likelihood<WordCells> = {
  ...wordCounts(true),
  isWhole: (term) =>
    wordCounts(true).isWhole(term) &&
    term.counts.cells.every((cell, at, cells) => cell <= cells[at % term.counts.classes]),
  derive: (terms, { options }) =>
    terms.map(({ counts: { keys, cells, classes } }) => {
      const count = (row: number, label: number): number => cells[(row + 1) * classes + label];
      const table: FrequencyTable = {
        shape: 'words',
        keys: keys.slice(1),
        meaning: 'P(word is present | class)',
        count,
        fraction: (row, label) => smoothed(count(row, label), cells[label], options.alpha, 2),
      };
      return {
        table,
        scorer: () =>
          wordScorer({
            words: table.keys,
            classes,
            logs: logProbabilities(table, classes),
            oncePerRow: true,
            absence: absence(table, classes),
          }),
      };
    }),
};
