import { type LabelledBatch, MISSING, type WordCells } from '../batch';
import { addCounts, type Counts, follow, keepCommon } from '../counts';
import { hasVocabulary } from './categorical';
import type { Likelihood, Settled, Term } from './likelihood';

/** Tells a word's first appearance in a row from its later ones, without clearing anything between rows. */
export class Repeats {
  private rowOfWord = new Float64Array(0);
  private row = 0;

  nextRow(words: number): void {
    if (this.rowOfWord.length < words) this.rowOfWord = new Float64Array(2 * words);
    this.row++;
  }

  isRepeat(word: number): boolean {
    if (this.rowOfWord[word] === this.row) return true;
    this.rowOfWord[word] = this.row;
    return false;
  }
}

const repeats = new Repeats();

function countWords(counts: Counts, words: WordCells, batch: LabelledBatch, oncePerRow: boolean): void {
  const { offsets, codes, vocabulary } = words;
  const { rows, labels, weights, classes } = batch;
  follow(counts, vocabulary, classes);
  const { cells, occurrences } = counts;
  for (let row = 0; row < rows; row++) {
    const label = labels[row];
    const weight = weights[row];
    const end = offsets[row + 1];
    if (offsets[row] < end && codes[offsets[row]] === MISSING) continue;
    cells[label] += weight;
    repeats.nextRow(counts.keys.length);
    for (let at = offsets[row]; at < end; at++) {
      const word = codes[at];
      if (oncePerRow && repeats.isRepeat(word)) continue;
      cells[word * classes + label] += weight;
      occurrences[word]++;
    }
  }
}

export function keepWords(term: Term, leastOccurrences: number): Settled {
  const hasWords = term.counts.occurrences.some((occurrences) => occurrences > 0);
  term.counts = keepCommon(term.counts, leastOccurrences);
  if (term.counts.keys.length > 1) return {};
  return { leftOut: hasWords ? 'None of its words occurs in two rows.' : 'It has no words.', isDormant: true };
}

/** Counting for text. The first row holds the rows that have a text; the others, the words. */
export const wordCounts = (oncePerRow: boolean): Omit<Likelihood<WordCells>, 'derive'> => ({
  form: 'words',
  count: ({ counts }, cells, batch) => countWords(counts, cells, batch, oncePerRow),
  merge: addCounts,
  settle: (term) => keepWords(term, 1),
  isWhole: hasVocabulary,
});
