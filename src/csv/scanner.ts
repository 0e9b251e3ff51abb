import { type Block, CARRIAGE_RETURN, countLineBreaks, LINE_FEED, QUOTE, SPACE } from './block';
import { NOT_READ, readDigits } from './digits';
import { MAX_COLUMNS, MAX_ROW_BYTES, rowTooLong, tooManyColumns } from './limits';
import type { DecimalMark } from './numbers';

export interface Dialect {
  /** One ASCII character. A space stands for any run of spaces. */
  delimiter: string;
  /** False when quotes are ordinary text. */
  quotes: boolean;
}

const EVERY_BYTE = 0x01010101;
const HIGH_BITS = 0x80808080 | 0;
const ABOVE_LINE_BREAKS = (CARRIAGE_RETURN + 1) * EVERY_BYTE;
const NO_SUCH_BYTE = 0xff;
const UNCLOSED = -1;

/**
 * Finds where rows and cells begin and end, and reads plain numbers on the way, since a second
 * visit to their bytes would double the time. It makes no strings and copies no bytes.
 */
export class Scanner {
  /** Where the next row starts. */
  position = 0;
  /** The line on which the next row starts. */
  line = 1;
  /** Cells whose opening quote turned out to be text. */
  strayQuotes = 0;
  /** Set when the block ends inside a quoted cell: the line on which that cell opens. */
  unclosedLine = 0;

  /** Cell i of a row, quotes included, runs from `bounds[row * stride + i]` up to the next bound less one. */
  readonly bounds: Int32Array;
  /** In a number column, `numbers[column * capacity + row]` is the cell's value, or NaN if it is not plain digits. */
  readonly numbers: Float64Array;
  /** Set for each number column that has had such a NaN. */
  readonly isMixed: Uint8Array;

  private readonly delimiter: number;
  private readonly hasQuotes: boolean;
  private readonly marks: Uint8Array;
  private breaksInRow = 0;

  /** It has room for `capacity` rows, the last of any width. `decimalMarks` has a mark for each number column. */
  constructor(
    readonly block: Block,
    dialect: Dialect,
    readonly capacity = 1,
    readonly stride = 0,
    decimalMarks: (DecimalMark | undefined)[] = [],
  ) {
    const widest = Math.min(block.length + 1, MAX_COLUMNS);
    this.bounds = new Int32Array(capacity * stride + widest + 1);
    this.numbers = new Float64Array(capacity * decimalMarks.length);
    this.isMixed = new Uint8Array(decimalMarks.length);
    this.delimiter = dialect.delimiter.charCodeAt(0);
    this.hasQuotes = dialect.quotes;
    this.marks = new Uint8Array(Math.max(widest + 1, decimalMarks.length));
    decimalMarks.forEach((mark, column) => {
      if (mark) this.marks[column] = mark === dialect.delimiter ? NO_SUCH_BYTE : mark.charCodeAt(0);
    });
  }

  /** Reads a row and returns its number of cells, or 0 when no whole row is left. */
  readRow(row = 0): number {
    const { view, length } = this.block;
    const { bounds, numbers, marks, delimiter, position, capacity } = this;
    if (position >= length) return 0;
    const delimiters = Math.imul(delimiter, EVERY_BYTE);
    const first = row * this.stride;
    let cells = 0;
    let at = position;
    let stop: number;
    this.breaksInRow = 0;
    bounds[first] = at;
    do {
      const mark = marks[cells];
      let openQuotes = 0;
      // A quote or a space: the two differ in one bit.
      if ((view.getUint8(at) | 2) === QUOTE) {
        while (view.getUint8(at) === SPACE) at++;
        if (view.getUint8(at) === QUOTE && this.hasQuotes) openQuotes = 1;
      }
      let digitsEnd = mark === 0 ? NOT_READ : readDigits(view, at + openQuotes, mark, numbers, cells * capacity + row);
      if (openQuotes === 0) {
        if (digitsEnd !== NOT_READ) at = digitsEnd;
      } else if (
        digitsEnd !== NOT_READ &&
        view.getUint8(digitsEnd) === QUOTE &&
        view.getUint8(digitsEnd + 1) === delimiter
      ) {
        at = ++digitsEnd;
      } else {
        digitsEnd = digitsEnd !== NOT_READ && view.getUint8(digitsEnd) === QUOTE ? digitsEnd + 1 : NOT_READ;
        at = this.skipQuoted(at);
        if (at === UNCLOSED) return 0;
      }
      stop = view.getUint8(at++);
      for (let isLong = false; stop !== delimiter && !isLineBreak(stop); isLong = true) {
        if (isLong) while (stopFlags(view.getInt32(at), delimiters) === 0) at += 4;
        // Eight bytes at once, so that most cells take one turn, whatever their length.
        const bits = Math.clz32(stopFlags(view.getInt32(at), delimiters));
        at += (bits + (Math.clz32(stopFlags(view.getInt32(at + 4), delimiters)) & -(bits >> 5))) >> 3;
        stop = view.getUint8(at++);
      }
      if (mark !== 0 && digitsEnd !== at - 1) {
        numbers[cells * capacity + row] = NaN;
        this.isMixed[cells] = 1;
      }
      if (cells === MAX_COLUMNS) throw tooManyColumns(this.line);
      bounds[first + ++cells] = at;
    } while (stop === delimiter);

    if (at - 1 - position > MAX_ROW_BYTES) throw rowTooLong(this.line);
    // Where spaces separate, those at the end of a line make no cell.
    if (delimiter === SPACE && cells > 1 && view.getUint8(at - 2) === SPACE) cells--;
    if (stop === CARRIAGE_RETURN && view.getUint8(at) === LINE_FEED) at++;
    this.position = Math.min(at, length);
    this.line += this.breaksInRow + 1;
    return cells;
  }

  /** A copy of what has not been read. */
  rest(): Uint8Array {
    return new Uint8Array(this.block.bytes.subarray(this.position, this.block.length));
  }

  /** Steps over a quoted part, in which delimiters and line breaks are text. */
  private skipQuoted(open: number): number {
    const { bytes, length } = this.block;
    let at = open + 1;
    let spansLines = false;
    for (; ; at++) {
      const byte = bytes[at];
      if (byte > QUOTE) continue;
      if (byte === QUOTE) {
        if (bytes[++at] !== QUOTE) break;
      } else if (isLineBreak(byte)) {
        spansLines = true;
        if (at < length) continue;
        if (length - this.position > MAX_ROW_BYTES) throw rowTooLong(this.line);
        this.unclosedLine = this.line + this.breaksInRow;
        return UNCLOSED;
      }
    }

    let after = at;
    while (bytes[after] === SPACE && this.delimiter !== SPACE) after++;
    if (bytes[after] !== this.delimiter && !isLineBreak(bytes[after])) {
      this.strayQuotes++;
      // Quotes that are text must not swallow the rows between them.
      return spansLines ? open : at;
    }
    if (spansLines) this.breaksInRow += countLineBreaks(bytes, open, at);
    return after;
  }
}

/**
 * Sets the high bit of each of four bytes that is the delimiter or a control character up to CR, by subtracting
 * what takes those below 0. The borrow may flag the byte before as well, which only costs a turn.
 */
const stopFlags = (word: number, delimiters: number): number =>
  (((word ^ delimiters) - EVERY_BYTE) | (word - ABOVE_LINE_BREAKS)) & (~word & HIGH_BITS);

const isLineBreak = (byte: number): boolean => byte === LINE_FEED || byte === CARRIAGE_RETURN;
