import { type Block, QUOTE, SPACE } from './block';
import { unquote } from './cells';
import { repeatsHeader } from './header';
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
  /** Rows that repeat it are skipped. */
  headerLine?: string;
}

export const IRREGULARITIES = ['blank', 'short', 'long', 'header'] as const;

export type Irregularities = Record<(typeof IRREGULARITIES)[number], Incident>;

export const noIrregularities = (): Irregularities => ({
  blank: noIncident(),
  short: noIncident(),
  long: noIncident(),
  header: noIncident(),
});

const BATCH_CELLS = 32_768;
/** Not a power of two, or the columns would compete for the same cache lines. */
const MAX_BATCH_ROWS = 1000;
/** Each column costs something in every batch, so a wide table takes more cells at once, up to a limit. */
const WIDE_BATCH_ROWS = 100;
const WIDE_BATCH_CELLS = 1_000_000;

const batchRows = (width: number): number =>
  Math.floor(Math.min(MAX_BATCH_ROWS, Math.max(BATCH_CELLS / width, WIDE_BATCH_ROWS), WIDE_BATCH_CELLS / width));

/** A block as batches of rows of one width: blank rows are skipped and short ones padded. */
export class Rows {
  readonly scanner: Scanner;
  readonly irregularities = noIrregularities();
  readonly stride: number;
  /** The scanner's bounds, `stride` entries to a row. */
  readonly bounds: Int32Array;
  readonly lines: Int32Array;
  /** Rows in the current batch. */
  count = 0;
  /** Rows in all batches so far. */
  total = 0;
  private readonly header: Buffer;

  constructor(
    readonly block: Block,
    readonly shape: Shape,
    readonly capacity = batchRows(shape.width),
  ) {
    this.stride = shape.width + 1;
    this.scanner = new Scanner(block, shape, capacity, this.stride, shape.decimalMarks);
    this.bounds = this.scanner.bounds;
    this.lines = new Int32Array(capacity);
    this.header = Buffer.from(shape.headerLine ?? '');
  }

  /** Moves to the next batch; false when there is none. */
  next(): boolean {
    const { scanner, stride, capacity } = this;
    this.count = 0;
    scanner.isMixed.fill(0);
    while (this.count < capacity) {
      const line = scanner.line;
      const first = this.count * stride;
      const cells = scanner.readRow(this.count);
      if (cells === 0) break;
      if (this.isEmpty(this.count, 0, cells)) record(this.irregularities.blank, line);
      else if (repeatsHeader(this.block, this.bounds[first], this.bounds[first + cells] - 1, this.header))
        record(this.irregularities.header, line);
      else if (cells === stride - 1 || this.fit(cells, line)) this.lines[this.count++] = line;
    }
    this.total += this.count;
    return this.count > 0;
  }

  /** Where a number column's values are in every batch; NaN stands for a cell that is not plain digits. */
  numbers(column: number): Float64Array {
    return this.scanner.numbers.subarray(column * this.capacity, (column + 1) * this.capacity);
  }

  /** Whether the column holds only plain digits in this batch. */
  isPlain(column: number): boolean {
    return this.shape.decimalMarks?.[column] !== undefined && this.scanner.isMixed[column] === 0;
  }

  hasNumber(row: number, column: number): boolean {
    return (
      this.shape.decimalMarks?.[column] !== undefined &&
      !Number.isNaN(this.scanner.numbers[column * this.capacity + row])
    );
  }

  /** A cell's trimmed content. */
  value(row: number, column: number): string {
    const at = row * this.stride + column;
    const raw = this.block.text(this.bounds[at], this.bounds[at + 1] - 1);
    return (this.shape.quotes ? unquote(raw) : raw).trim();
  }

  /** Drops from the batch the rows that fail the test. */
  keep(test: (row: number) => boolean): void {
    const { stride, capacity } = this;
    const { numbers } = this.scanner;
    let kept = 0;
    for (let row = 0; row < this.count; row++) {
      if (!test(row)) continue;
      if (kept < row) {
        this.bounds.copyWithin(kept * stride, row * stride, (row + 1) * stride);
        for (let at = 0; at < numbers.length; at += capacity) numbers[at + kept] = numbers[at + row];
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
      const { numbers, isMixed } = this.scanner;
      for (let column = cells; column < isMixed.length; column++) numbers[column * this.capacity + this.count] = NaN;
      isMixed.fill(1, cells);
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
