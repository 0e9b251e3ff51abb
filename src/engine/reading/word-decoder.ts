import { MISSING, type WordCells } from '../../bayes/batch';
import { splitWords } from '../../bayes/words';
import { isMissing, LONGEST_MISSING_CELL } from '../../csv/cells';
import type { Runs } from '../../csv/interner';
import type { Rows } from '../../csv/rows';
import type { Lexicon } from './lexicon';

/** ASCII letters and digits, and every byte of another character. */
const IN_WORD = Uint8Array.from(
  { length: 256 },
  (_, byte) => +(byte > 127 || /[a-z0-9]/i.test(String.fromCharCode(byte))),
);

/** Puts the start of each run of word bytes in `bounds`, and its end plus one. Returns how many runs there are. */
function findRuns(bytes: Uint8Array, start: number, end: number, bounds: Int32Array): number {
  let found = 0;
  // Every position is written and only the edges are kept: a branch at each word's end would be mispredicted.
  // The byte at `end` is a separator, which closes the last run.
  for (let at = start, before = 0; at <= end; at++) {
    const isIn = IN_WORD[bytes[at]];
    bounds[found] = at + before;
    found += isIn ^ before;
    before = isIn;
  }
  return found >> 1;
}

function grown(array: Int32Array, least: number): Int32Array {
  if (array.length >= least) return array;
  const larger = new Int32Array(2 * least);
  larger.set(array);
  return larger;
}

/** Cuts text at ASCII punctuation and spaces; each distinct run between them is split into words only once. */
export function wordDecoder(rows: Rows, position: number, lexicon: Lexicon): () => WordCells {
  const { block, stride } = rows;
  const { bytes } = block;
  const offsets = new Int32Array(rows.capacity + 1);
  const cells: WordCells = { form: 'words', offsets, codes: new Int32Array(0), vocabulary: lexicon.vocabulary };
  const runs: Runs = { view: block.view, bounds: new Int32Array(0), first: 0, stride: 2 };

  /** Adds a row's words after the `length` codes that there are, and returns the new length. */
  function addWords(row: number, start: number, end: number, length: number): number {
    const bounds = (runs.bounds = grown(runs.bounds, end - start + 3));
    const count = findRuns(bytes, start, end, bounds);
    cells.codes = grown(cells.codes, length + count);
    // A run may give no word or several, which moves the later ones.
    let offset = length;
    let run = 0;
    const read = (): string[] => splitWords(block.text(bounds[2 * run], bounds[2 * run + 1] - 1));
    for (; (run = lexicon.interner.translate(runs, run, count, cells.codes, offset)) < count; run++) {
      const words = lexicon.recall(read);
      cells.codes = grown(cells.codes, offset + count + words);
      lexicon.resolve(rows.lines[row], cells.codes, offset + run);
      offset += words - 1;
    }
    return offset + count;
  }

  return () => {
    for (let row = 0; row < rows.count; row++) {
      const start = rows.bounds[row * stride + position];
      const end = rows.bounds[row * stride + position + 1] - 1;
      const isPadded = IN_WORD[bytes[Math.max(0, end - 3)]] + IN_WORD[bytes[Math.max(0, end - 2)]] === 0;
      if ((end - start <= LONGEST_MISSING_CELL || isPadded) && isMissing(rows.value(row, position))) {
        cells.codes = grown(cells.codes, offsets[row] + 1);
        cells.codes[offsets[row]] = MISSING;
        offsets[row + 1] = offsets[row] + 1;
      } else offsets[row + 1] = addWords(row, start, end, offsets[row]);
    }
    return cells;
  };
}
