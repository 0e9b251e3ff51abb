import { type Block, QUOTE, SPACE } from './block';
import { unquote } from './cells';
import type { DecimalMark } from './numbers';
import { ReadError } from './read-error';
import { type Dialect, Scanner } from './scanner';

/** How often something happened, and on which line first. */
export interface Incident {
  count: number;
  line: number;
}

export const noIncident = (): Incident => ({ count: 0, line: 0 });

export function record(incident: Incident, line: number, count = 1): void {
  if (count === 0) return;
  if (incident.count === 0) incident.line = line;
  incident.count += count;
}

export interface Shape extends Dialect {
  width: number;
  /** The mark of each column whose numbers are wanted. */
  decimalMarks?: (DecimalMark | undefined)[];
  skipBadRows: boolean;
}

export type Irregularities = Record<'blank' | 'short' | 'long', Incident>;

export const noIrregularities = (): Irregularities => ({
  blank: noIncident(),
  short: noIncident(),
  long: noIncident(),
});

const BATCH_CELLS = 32_768;
const MIN_BATCH_ROWS = 16;
const MAX_BATCH_ROWS = 1024;

/** A block as batches of rows of one width: blank rows are skipped and short ones padded. */
export class Rows {
  readonly scanner: Scanner;
  readonly irregularities = noIrregularities();
  readonly stride: number;
  /** The scanner's bounds and numbers, `stride` entries to a row. */
  readonly bounds: Int32Array;
  readonly numbers: Float64Array;
  readonly lines: Int32Array;
  /** Rows in the current batch. */
  count = 0;
  /** Rows in all batches so far. */
  total = 0;

  constructor(
    readonly block: Block,
    readonly shape: Shape,
    readonly capacity = Math.min(MAX_BATCH_ROWS, Math.max(MIN_BATCH_ROWS, Math.floor(BATCH_CELLS / shape.width))),
  ) {
    this.stride = shape.width + 1;
    this.scanner = new Scanner(block, shape, capacity * this.stride, shape.decimalMarks);
    this.bounds = this.scanner.bounds;
    this.numbers = this.scanner.numbers;
    this.lines = new Int32Array(capacity);
  }

  /** Moves to the next batch; false when there is none. */
  next(): boolean {
    const { scanner, stride, capacity } = this;
    this.count = 0;
    while (this.count < capacity) {
      const line = scanner.line;
      const cells = scanner.readRow(this.count * stride);
      if (cells === 0) break;
      if (this.isEmpty(this.count, 0, cells)) record(this.irregularities.blank, line);
      else if (cells === stride - 1 || this.fit(cells, line)) this.lines[this.count++] = line;
    }
    this.total += this.count;
    return this.count > 0;
  }

  /** A cell's trimmed content. */
  value(row: number, column: number): string {
    const at = row * this.stride + column;
    const raw = this.block.text(this.bounds[at], this.bounds[at + 1] - 1);
    return (this.shape.quotes ? unquote(raw) : raw).trim();
  }

  /** Drops from the batch the rows that fail the test. */
  keep(test: (row: number) => boolean): void {
    const { stride } = this;
    let kept = 0;
    for (let row = 0; row < this.count; row++) {
      if (!test(row)) continue;
      if (kept < row) {
        this.bounds.copyWithin(kept * stride, row * stride, (row + 1) * stride);
        this.numbers.copyWithin(kept * stride, row * stride, (row + 1) * stride);
        this.lines[kept] = this.lines[row];
      }
      kept++;
    }
    this.count = kept;
  }

  /** Pads or cuts the row just read; false when it has to be skipped. */
  private fit(cells: number, line: number): boolean {
    const { width, skipBadRows } = this.shape;
    const first = this.count * this.stride;
    if (cells < width) {
      this.bounds.fill(this.bounds[first + cells], first + cells, first + this.stride);
      this.numbers.fill(NaN, first + cells, first + this.stride);
      record(this.irregularities.short, line);
      return true;
    }
    if (this.isEmpty(this.count, width, cells)) return true;
    if (!skipBadRows) {
      const cause = `This row has ${cells} cells, but the table has ${width}. A separator inside a cell needs quotes round the cell.`;
      throw new ReadError(cause, line, 'skipBadRows');
    }
    record(this.irregularities.long, line);
    return false;
  }

  private isEmpty(row: number, from: number, to: number): boolean {
    const { bytes } = this.block;
    for (let column = from; column < to; column++) {
      let at = this.bounds[row * this.stride + column];
      const end = this.bounds[row * this.stride + column + 1] - 1;
      while (at < end && (bytes[at] === SPACE || bytes[at] === QUOTE)) at++;
      // Printable ASCII settles it without making a string.
      if (at < end && bytes[at] > SPACE && bytes[at] < 128) return false;
      if (this.value(row, column) !== '') return false;
    }
    return true;
  }
}
