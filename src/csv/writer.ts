import { QUOTE, SPACE } from './block';
import { type DecimalMark, isNumber } from './numbers';
import type { Rows } from './rows';
import type { Dialect } from './scanner';

export interface Style extends Dialect {
  decimal: DecimalMark;
  lineEnd: string;
  /** Leave cells that look like formulas as they are. */
  verbatim: boolean;
}

const APOSTROPHE = 39;
const ZERO = 48;
const STARTS_FORMULA = new Uint8Array(256);
for (const character of '=+-@') STARTS_FORMULA[character.charCodeAt(0)] = 1;

/** Whether a spreadsheet would run the text. */
const isFormula = (text: string): boolean =>
  STARTS_FORMULA[text.charCodeAt(0)] === 1 && !/^[+-]\s*$/.test(text) && !isNumber(text.trim());

/** Text as one cell. */
export function formatCell(text: string, style: Dialect & Pick<Style, 'verbatim'>): string {
  const safe = !style.verbatim && isFormula(text) ? `'${text}` : text;
  const needsQuotes =
    safe.includes(style.delimiter) || /["\r\n]/.test(safe) || (safe === '' && style.delimiter === ' ');
  if (!needsQuotes) return safe;
  return style.quotes ? `"${safe.replaceAll('"', '""')}"` : safe.replace(/[\t\r\n]/g, ' ');
}

/** Each number below 1,000 as three digits, the first in the lowest byte. */
const THREE_DIGITS = Int32Array.from({ length: 1000 }, (_, number) =>
  Buffer.from(String(number).padStart(3, '0')).readUIntLE(0, 3),
);
/** Words of four bytes are written whole, and may reach this far past the end. */
const SLACK = 8;

/** Builds rows of UTF-8 from copied cells and added ones. */
export class Writer {
  private view: DataView;
  private length = 0;
  /** The columns of the batch in which a formula could be. */
  private suspects: number[] = [];
  private readonly delimiter: number;
  private readonly mark: number;
  private readonly lineEnd: Buffer;
  private readonly emptyCell: Buffer;

  /** `bytes` is all of a buffer, which is replaced if it proves too small. */
  constructor(
    private readonly style: Style,
    private bytes: Buffer,
  ) {
    this.view = new DataView(this.bytes.buffer);
    this.delimiter = style.delimiter.charCodeAt(0);
    this.mark = style.decimal.charCodeAt(0);
    this.lineEnd = Buffer.from(style.lineEnd);
    this.emptyCell = Buffer.from(formatCell('', style));
  }

  /** Starts a row with the cells of one that was read. A batch's rows are copied in order. */
  copyRow(rows: Rows, row: number): void {
    const { bounds, block, stride } = rows;
    const { bytes } = block;
    if (row === 0 && !this.style.verbatim)
      this.suspects = [...Array(stride - 1).keys()].filter((column) => !rows.isPlain(column));
    const first = row * stride;
    let last = first + stride - 1;
    while (bounds[last - 1] === bounds[last]) last--;
    let from = bounds[first];
    this.reserve(bounds[last] - from + stride);
    for (const column of this.suspects) {
      const cell = first + column;
      if (cell >= last) break;
      let at = bounds[cell];
      while (bytes[at] === SPACE && this.delimiter === SPACE) at++;
      if (bytes[at] === QUOTE) at++;
      if (STARTS_FORMULA[bytes[at]] === 0 || rows.hasNumber(row, column)) continue;
      const end = bounds[cell + 1] - 1;
      if (!isFormula(block.text(at, at > bounds[cell] && bytes[end - 1] === QUOTE ? end - 1 : end))) continue;
      this.copy(block.view, from, at);
      this.bytes[this.length++] = APOSTROPHE;
      from = at;
    }
    this.copy(block.view, from, bounds[last] - 1);
    for (; last < first + stride - 1; last++) this.addFormatted(this.emptyCell);
  }

  /** Adds a cell that has been through `formatCell`. */
  addFormatted(cell: Uint8Array): void {
    this.reserve(cell.length + 1);
    this.bytes[this.length++] = this.delimiter;
    this.append(cell);
  }

  /** Adds numbers from 0 to 1, with six decimals. */
  addProbabilities(probabilities: Float64Array, from: number, to: number): void {
    this.reserve(11 * (to - from));
    const { view, delimiter, mark } = this;
    let at = this.length;
    for (let index = from; index < to; index++) {
      const millionths = (probabilities[index] * 1e6 + 0.5) | 0;
      const thousandths = (millionths / 1000) | 0;
      const whole = +(thousandths === 1000);
      view.setUint8(at++, delimiter);
      if (mark === delimiter) view.setUint8(at++, QUOTE);
      view.setUint16(at, (ZERO + whole) | (mark << 8), true);
      view.setInt32(at + 2, THREE_DIGITS[thousandths - 1000 * whole], true);
      view.setInt32(at + 5, THREE_DIGITS[millionths - 1000 * thousandths], true);
      at += 8;
      if (mark === delimiter) view.setUint8(at++, QUOTE);
    }
    this.length = at;
  }

  endRow(): void {
    this.reserve(2);
    this.append(this.lineEnd);
  }

  finish(): Buffer {
    return this.bytes.subarray(0, this.length);
  }

  /** For runs as short as rows, a loop is faster than a call to `Buffer.copy`. */
  private copy(source: DataView, start: number, end: number): void {
    const { view } = this;
    for (let from = start, to = this.length; from < end; from += 8, to += 8) {
      view.setInt32(to, source.getInt32(from, true), true);
      view.setInt32(to + 4, source.getInt32(from + 4, true), true);
    }
    this.length += end - start;
  }

  private append(short: Uint8Array): void {
    for (let at = 0; at < short.length; at++) this.bytes[this.length++] = short[at];
  }

  private reserve(more: number): void {
    if (this.length + more + SLACK <= this.bytes.length) return;
    const larger = Buffer.allocUnsafeSlow(Math.ceil(1.5 * (this.length + more + SLACK)));
    this.bytes.copy(larger, 0, 0, this.length);
    this.bytes = larger;
    this.view = new DataView(larger.buffer);
  }
}
