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
export function formatCell(text: string, style: Style): string {
  const safe = !style.verbatim && isFormula(text) ? `'${text}` : text;
  const needsQuotes =
    safe.includes(style.delimiter) || /["\r\n]/.test(safe) || (safe === '' && style.delimiter === ' ');
  if (!needsQuotes) return safe;
  return style.quotes ? `"${safe.replaceAll('"', '""')}"` : safe.replace(/[\t\r\n]/g, ' ');
}

/** Builds rows of UTF-8 from copied cells and added ones. */
export class Writer {
  private bytes: Buffer;
  private length = 0;
  private readonly delimiter: number;
  private readonly mark: number;
  private readonly lineEnd: Buffer;

  constructor(
    private readonly style: Style,
    expectedBytes: number,
  ) {
    this.bytes = Buffer.allocUnsafeSlow(expectedBytes);
    this.delimiter = style.delimiter.charCodeAt(0);
    this.mark = style.decimal.charCodeAt(0);
    this.lineEnd = Buffer.from(style.lineEnd);
  }

  /** Starts a row with the cells of one that was read. */
  copyRow(rows: Rows, row: number): void {
    const { bounds, numbers, block, stride } = rows;
    const { bytes } = block;
    const { decimalMarks } = rows.shape;
    const first = row * stride;
    let last = first + stride - 1;
    while (bounds[last - 1] === bounds[last]) last--;
    let from = bounds[first];
    this.reserve(bounds[last] - from + 3 * stride);
    for (let cell = first; cell < last && !this.style.verbatim; cell++) {
      if (decimalMarks?.[cell - first] && !Number.isNaN(numbers[cell])) continue;
      let at = bounds[cell];
      while (bytes[at] === SPACE && this.delimiter === SPACE) at++;
      if (bytes[at] === QUOTE) at++;
      if (STARTS_FORMULA[bytes[at]] === 0) continue;
      const end = bounds[cell + 1] - 1;
      if (!isFormula(block.text(at, at > bounds[cell] && bytes[end - 1] === QUOTE ? end - 1 : end))) continue;
      this.length += bytes.copy(this.bytes, this.length, from, at);
      this.bytes[this.length++] = APOSTROPHE;
      from = at;
    }
    this.length += bytes.copy(this.bytes, this.length, from, bounds[last] - 1);
    for (; last < first + stride - 1; last++) this.addText('');
  }

  /** Adds a cell that has been through `formatCell`. */
  addFormatted(cell: Uint8Array): void {
    this.reserve(cell.length + 1);
    this.bytes[this.length++] = this.delimiter;
    this.append(cell);
  }

  addText(text: string): void {
    if (text !== '' || this.delimiter === SPACE) return this.addFormatted(Buffer.from(formatCell(text, this.style)));
    this.reserve(1);
    this.bytes[this.length++] = this.delimiter;
  }

  /** Adds a number from 0 to 1, with six decimals. */
  addProbability(probability: number): void {
    this.reserve(11);
    const { bytes } = this;
    const quoted = this.mark === this.delimiter;
    let at = this.length;
    bytes[at++] = this.delimiter;
    if (quoted) bytes[at++] = QUOTE;
    let rest = (probability * 1e6 + 0.5) | 0;
    for (let place = 7; place > 1; place--) {
      const higher = (rest / 10) | 0;
      bytes[at + place] = ZERO + rest - higher * 10;
      rest = higher;
    }
    bytes[at] = ZERO + rest;
    bytes[at + 1] = this.mark;
    at += 8;
    if (quoted) bytes[at++] = QUOTE;
    this.length = at;
  }

  endRow(): void {
    this.reserve(2);
    this.append(this.lineEnd);
  }

  finish(): Buffer {
    return this.bytes.subarray(0, this.length);
  }

  private append(short: Uint8Array): void {
    for (let at = 0; at < short.length; at++) this.bytes[this.length++] = short[at];
  }

  private reserve(more: number): void {
    if (this.length + more <= this.bytes.length) return;
    const larger = Buffer.allocUnsafeSlow(2 * (this.length + more));
    this.bytes.copy(larger, 0, 0, this.length);
    this.bytes = larger;
  }
}
