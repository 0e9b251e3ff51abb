import { MISSING, type Vocabulary, WordList } from '../../bayes/batch';
import { Interner } from '../../csv/interner';

/** In `codes`: an entry that this piece has not met, or that stands for other than one value. */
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
  /** Each entry's code in the vocabulary. */
  private codes = new Int32Array(0);
  private readonly known = new WordList();
  /** Entry e stands for the known values from `meanings[ends[e]]` up to `meanings[ends[e + 1]]`. */
  private readonly meanings: number[] = [];
  private readonly ends = [0];
  private readonly codeOfKnown = [MISSING];

  startPiece(): void {
    this.vocabulary = { values: [''], lines: [0] };
    this.codes.fill(UNRESOLVED);
    this.codeOfKnown.fill(UNRESOLVED, 1);
  }

  /** Turns entries into codes, which go `shift` places further on, and returns where it met one to resolve. */
  translate(entries: Int32Array, from: number, to: number, into = entries, shift = 0): number {
    if (this.codes.length < this.interner.size) {
      const larger = new Int32Array(2 * this.interner.size).fill(UNRESOLVED);
      larger.set(this.codes);
      this.codes = larger;
    }
    const { codes } = this;
    for (let at = from; at < to; at++) {
      const code = codes[entries[at]];
      if (code === UNRESOLVED) return at;
      into[at + shift] = code;
    }
    return to;
  }

  /** New entries are defined in their order. */
  isNew(entry: number): boolean {
    return entry === this.ends.length - 1;
  }

  define(values: string[]): void {
    for (const value of values) {
      const known = this.known.codeOf(value);
      if (known === this.codeOfKnown.length) this.codeOfKnown.push(UNRESOLVED);
      this.meanings.push(known);
    }
    this.ends.push(this.meanings.length);
  }

  sizeOf(entry: number): number {
    return this.ends[entry + 1] - this.ends[entry];
  }

  /** Writes an entry's codes from `into[at]` on, adding to the vocabulary those first met on this line. */
  resolve(entry: number, line: number, into: Int32Array, at: number): void {
    const { vocabulary, codeOfKnown } = this;
    const size = this.sizeOf(entry);
    for (let part = 0; part < size; part++) {
      const known = this.meanings[this.ends[entry] + part];
      if (codeOfKnown[known] === UNRESOLVED) {
        codeOfKnown[known] = vocabulary.values.push(this.known.values[known]) - 1;
        vocabulary.lines.push(line);
      }
      into[at + part] = codeOfKnown[known];
    }
    if (size === 1) this.codes[entry] = into[at];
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
