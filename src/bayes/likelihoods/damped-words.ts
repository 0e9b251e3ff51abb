import type { WordCells } from '../batch';
import { type Likelihood, rowWeight } from './likelihood';
import { multinomialShares } from './shares';
import { leastOccurrences } from './shrunk-categorical';
import { keepWords, wordCounts } from './word-counts';
import { wordScorer } from './word-scorer';

/**
 * Multinomial on the presence of words. The words of one text say much the same,
 * so their sum is divided by the square root of their number.
 */
export const dampedWords: Likelihood<WordCells> = {
  ...wordCounts(true),
  alternatives: [{ alpha: 1 }, { alpha: 0.3 }, { alpha: 0.1 }],
  settle: (term, context) => keepWords(term, leastOccurrences(context)),
  derive: (terms, context) =>
    terms.map(({ counts, alpha = 1, weight = 1 }) => {
      const { table, logs } = multinomialShares(counts, { alpha: alpha * rowWeight(context), norm: false }, 'word');
      return {
        table,
        scorer: () =>
          wordScorer({
            words: table.keys,
            classes: counts.classes,
            logs: logs(),
            oncePerRow: true,
            scale: (known) => weight / Math.sqrt(known),
          }),
      };
    }),
};
