import { MISSING, type WordCells } from '../batch';
import type { Push, TermScorer } from './likelihood';
import { NO_ROW, translator } from './lookup';
import { Repeats } from './word-counts';

export interface WordScoring {
  words: string[];
  classes: number;
  /** What each word adds, for each class. */
  logs: Float64Array;
  oncePerRow: boolean;
  /** Multiplies the sum, given the number of known words in the row. */
  scale?: (known: number) => number;
  /** What the words that a row lacks add for a class, given those that it has. */
  absence?: (present: number[], label: number) => number;
}

export function wordScorer({ words, classes, logs, oncePerRow, scale, absence }: WordScoring): TermScorer<WordCells> {
  const index = new Map(words.map((word, row) => [word, row]));
  const translate = translator((word) => index.get(word) ?? NO_ROW);
  const repeats = new Repeats();

  /** The row's words that the table has; undefined for a missing cell. */
  function knownWords({ offsets, codes }: WordCells, rowOf: number[], row: number): number[] | undefined {
    const known: number[] = [];
    repeats.nextRow(words.length);
    for (let at = offsets[row]; at < offsets[row + 1]; at++) {
      if (codes[at] === MISSING) return undefined;
      const word = rowOf[codes[at]];
      if (word !== NO_ROW && !(oncePerRow && repeats.isRepeat(word))) known.push(word);
    }
    return known;
  }

  return {
    score(cells, rows, scores, onGap) {
      const rowOf = translate(cells.vocabulary);
      for (let row = 0; row < rows; row++) {
        const known = knownWords(cells, rowOf, row);
        if (!known?.length) onGap(row, known ? 'unseen' : 'missing', known && absence !== undefined);
        if (!known) continue;
        const factor = scale && known.length > 0 ? scale(known.length) : 1;
        for (let label = 0; label < classes; label++) {
          let total = 0;
          for (let at = 0; at < known.length; at++) total += logs[known[at] * classes + label];
          scores[row * classes + label] += factor * total + (absence ? absence(known, label) : 0);
        }
      }
    },
    pushes(cells, row) {
      const known = knownWords(cells, translate(cells.vocabulary), row);
      if (!known) return [];
      const factor = scale?.(known.length) ?? 1;
      const pushes = new Map<number, Push>();
      for (const word of known) {
        const push = pushes.get(word) ?? { word: words[word], scores: new Float64Array(classes) };
        push.scores.forEach((_, label) => (push.scores[label] += factor * logs[word * classes + label]));
        pushes.set(word, push);
      }
      const rest = absence && Float64Array.from({ length: classes }, (_, label) => absence(known, label));
      return [...pushes.values(), ...(rest ? [{ word: '', scores: rest }] : [])];
    },
  };
}
