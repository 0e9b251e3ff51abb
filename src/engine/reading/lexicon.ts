import { MISSING, type Vocabulary, WordList } from '../../bayes/batch';
import { Interner } from '../../csv/interner';

/** The code of a value that this piece has not met. */
const UNRESOLVED = -1;
/** Past this, a thread forgets all its lexicons, so that a column of identifiers cannot fill the memory. */
const MAX_BYTES = 24 * 2 ** 20;
const BYTES_PER_ENTRY = 100;

/**
 * What each run of bytes in a column stands for. It outlasts the piece, so that a thread makes a string of a
 * run only once. Codes start afresh with each piece, so that they do not depend on which thread read it.
 */
export class Lexicon {
  readonly interner = new Interner();
  vocabulary: Vocabulary = { values: [''], lines: [0] };
  /** Every value that the thread has met, and which of them each code stands for. */
  readonly known = new WordList();
  knownOfCode = [MISSING];
  /** Entry e stands for the known values from `meanings[ends[e]]` up to `meanings[ends[e + 1]]`. */
  private readonly meanings: number[] = [];
  private readonly ends = [0];
  private readonly codeOfKnown = [MISSING];

  startPiece(): void {
    this.vocabulary = { values: [''], lines: [0] };
    this.knownOfCode = [MISSING];
    this.interner.forgetCodes();
    this.codeOfKnown.fill(UNRESOLVED, 1);
  }

  /**
   * Deals with the run at which the interner stopped, and returns how many values it stands for.
   * `read` is asked for them only if the thread has not met the run before.
   */
  recall(read: () => string[]): number {
    const { entry } = this.interner;
    if (entry === this.ends.length - 1) {
      for (const value of read()) {
        const known = this.known.codeOf(value);
        if (known === this.codeOfKnown.length) this.codeOfKnown.push(UNRESOLVED);
        this.meanings.push(known);
      }
      this.ends.push(this.meanings.length);
    }
    return this.ends[entry + 1] - this.ends[entry];
  }

  /** Writes that run's codes from `into[at]` on, adding to the vocabulary those first met on this line. */
  resolve(line: number, into: Int32Array, at: number): void {
    const { vocabulary, codeOfKnown, interner } = this;
    const first = this.ends[interner.entry];
    const size = this.ends[interner.entry + 1] - first;
    for (let part = 0; part < size; part++) {
      const known = this.meanings[first + part];
      if (codeOfKnown[known] === UNRESOLVED) {
        codeOfKnown[known] = vocabulary.values.push(this.known.values[known]) - 1;
        vocabulary.lines.push(line);
        this.knownOfCode.push(known);
      }
      into[at + part] = codeOfKnown[known];
    }
    if (size === 1) interner.setCode(into[at]);
  }
}

/** One thread's lexicons, by the column's position. */
export class Lexicons {
  private readonly all = new Map<number, Lexicon>();

  startPiece(): void {
    let bytes = 0;
    for (const { interner } of this.all.values()) bytes += BYTES_PER_ENTRY * interner.size + 4 * interner.keptBytes;
    if (bytes > MAX_BYTES) this.all.clear();
    for (const lexicon of this.all.values()) lexicon.startPiece();
  }

  of(position: number): Lexicon {
    if (!this.all.has(position)) this.all.set(position, new Lexicon());
    return this.all.get(position)!;
  }
}
