/** The distinct values or words of a column, numbered as they are met. Code 0 is the missing cell. */
export interface Vocabulary {
  values: string[];
  /** The line on which each was first met. */
  lines: number[];
}

/** Numbers strings as a vocabulary does. */
export class WordList {
  readonly values = [''];
  private readonly codes = new Map([['', 0]]);

  codeOf(value: string): number {
    let code = this.codes.get(value);
    if (code === undefined) this.codes.set(value, (code = this.values.push(value) - 1));
    return code;
  }
}

export const MISSING = 0;

export interface NumberCells {
  form: 'numbers';
  /** NaN where missing. */
  numbers: Float64Array;
}

export interface CategoryCells {
  form: 'categories';
  codes: Int32Array;
  vocabulary: Vocabulary;
}

export interface WordCells {
  form: 'words';
  /** Row r has the codes from `offsets[r]` up to `offsets[r + 1]`; a missing cell has only MISSING. */
  offsets: Int32Array;
  codes: Int32Array;
  vocabulary: Vocabulary;
}

export type Cells = NumberCells | CategoryCells | WordCells;
export type Form = Cells['form'];

/** Rows as typed columns, in the model's order. A column that is unused or absent is undefined. */
export interface Batch {
  rows: number;
  lines: Int32Array;
  columns: (Cells | undefined)[];
}

export interface LabelledBatch extends Batch {
  classes: number;
  labels: Int32Array;
  weights: Float64Array;
}

/** A batch's rows, class by class: those of class k are from `rows[starts[k]]` up to `rows[starts[k + 1]]`. */
export interface ByClass {
  rows: Int32Array;
  starts: Int32Array;
}

const groupings = new WeakMap<LabelledBatch, ByClass>();

/** Worked out once for all of a batch's columns, whose sums for a class can then stay in registers. */
export function byClass(batch: LabelledBatch): ByClass {
  const known = groupings.get(batch);
  if (known) return known;
  const { labels, classes } = batch;
  const rows = new Int32Array(batch.rows);
  const starts = new Int32Array(classes + 1);
  for (let row = 0; row < rows.length; row++) starts[labels[row]]++;
  for (let label = 0; label < classes; label++) starts[label + 1] += starts[label];
  for (let row = rows.length - 1; row >= 0; row--) rows[--starts[labels[row]]] = row;
  groupings.set(batch, { rows, starts });
  return { rows, starts };
}

function pick<T extends Int32Array | Float64Array>(from: T, rows: number[]): T {
  const picked = from.slice(0, rows.length) as T;
  for (let row = 0; row < rows.length; row++) picked[row] = from[rows[row]];
  return picked;
}

export function pickCells(cells: Cells, rows: number[]): Cells {
  if (cells.form === 'numbers') return { ...cells, numbers: pick(cells.numbers, rows) };
  if (cells.form === 'categories') return { ...cells, codes: pick(cells.codes, rows) };
  const offsets = new Int32Array(rows.length + 1);
  rows.forEach((row, at) => (offsets[at + 1] = offsets[at] + cells.offsets[row + 1] - cells.offsets[row]));
  const codes = new Int32Array(offsets[rows.length]);
  rows.forEach((row, at) => codes.set(cells.codes.subarray(cells.offsets[row], cells.offsets[row + 1]), offsets[at]));
  return { ...cells, offsets, codes };
}

/** A batch of some of the rows, each at most once. */
export const pickRows = (batch: LabelledBatch, rows: number[]): LabelledBatch => ({
  rows: rows.length,
  classes: batch.classes,
  lines: pick(batch.lines, rows),
  labels: pick(batch.labels, rows),
  weights: pick(batch.weights, rows),
  columns: batch.columns.map((cells) => cells && pickCells(cells, rows)),
});
