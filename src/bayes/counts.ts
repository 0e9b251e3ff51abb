import type { Vocabulary } from './batch';

/** What a likelihood has counted: a row for each key, with a number for each class. */
export interface Counts {
  keys: string[];
  classes: number;
  /** Row by row; may have spare room at the end. */
  cells: Float64Array;
  /** How many data rows had each key, whatever their weights. Not saved. */
  occurrences: Float64Array;
  /** The line on which each key was first met. Not saved. */
  lines: number[];
  /** Set on counts that are only to be added to others, whose row r has the key `keys[places[r]]`. */
  places?: Int32Array;
}

export const emptyCounts = (keys: string[] = [], classes = 0): Counts => ({
  keys: [...keys],
  classes,
  cells: new Float64Array(keys.length * classes),
  occurrences: new Float64Array(keys.length),
  lines: [],
});

export const countsRow = ({ cells, classes }: Counts, row: number): Float64Array =>
  cells.subarray(row * classes, (row + 1) * classes);

export function sum(values: ArrayLike<number>): number {
  let total = 0;
  for (let at = 0; at < values.length; at++) total += values[at];
  return total;
}

/** Each class's total over the rows from `first` on. */
export function classTotals({ keys, cells, classes }: Counts, first = 0): Float64Array {
  const totals = new Float64Array(classes);
  for (let row = first; row < keys.length; row++) {
    for (let label = 0; label < classes; label++) totals[label] += cells[row * classes + label];
  }
  return totals;
}

/** Each row's total over the classes. */
export function rowTotals({ keys, cells, classes }: Counts): number[] {
  return keys.map((_, row) => {
    let total = 0;
    for (let label = 0; label < classes; label++) total += cells[row * classes + label];
    return total;
  });
}

/** Makes room for all the keys, and for classes met since the last call. */
export function makeRoom(counts: Counts, classes: number): void {
  const held = counts.occurrences.length;
  if (counts.keys.length <= held && classes <= counts.classes) return;
  const rows = counts.keys.length > held ? Math.max(counts.keys.length, Math.ceil(held * 1.5)) : held;
  const cells = new Float64Array(rows * classes);
  if (classes === counts.classes) cells.set(counts.cells);
  else for (let row = 0; row < held; row++) cells.set(countsRow(counts, row), row * classes);
  const occurrences = new Float64Array(rows);
  occurrences.set(counts.occurrences);
  Object.assign(counts, { cells, occurrences, classes });
}

/** Keys the counts by a vocabulary, so that a code is a row number. */
export function follow(counts: Counts, vocabulary: Vocabulary, classes: number): void {
  counts.keys = vocabulary.values;
  counts.lines = vocabulary.lines;
  makeRoom(counts, classes);
}

const indexes = new WeakMap<Counts, Map<string, number>>();

/** Makes a function that gives a key's row. A new key is added, and `makeRoom` must follow. */
export function rowFinder(counts: Counts): (key: string) => number {
  const index = indexes.get(counts) ?? new Map(counts.keys.map((known, row) => [known, row]));
  indexes.set(counts, index);
  return (key) => {
    let row = index.get(key);
    if (row === undefined) index.set(key, (row = counts.keys.push(key) - 1));
    return row;
  };
}

/** Many pieces share a list, so each of its keys is looked up once, unless the counts have been replaced. */
const rowsOfList = new WeakMap<string[], { counts: Counts; known: number[] }>();

function rowsAt(counts: Counts, list: string[], places: Int32Array): number[] {
  const find = rowFinder(counts);
  if (rowsOfList.get(list)?.counts !== counts) rowsOfList.set(list, { counts, known: [] });
  const { known } = rowsOfList.get(list)!;
  const rows = new Array<number>(places.length);
  for (let row = 0; row < rows.length; row++) rows[row] = known[places[row]] ??= find(list[places[row]]);
  return rows;
}

/** How the classes of one set of counts are numbered in another, and where its lines start there. */
export interface Alignment {
  classes: number;
  classMap: ArrayLike<number>;
  lineOffset?: number;
}

export const sameClasses = (classes: number): Alignment => ({
  classes,
  classMap: Array.from({ length: classes }, (_, label) => label),
});

/** Adds counts key by key. Returns the row that each of `from`'s went to. */
export function addCounts(into: Counts, from: Counts, { classes, classMap, lineOffset = 0 }: Alignment): number[] {
  const rows = from.places ? rowsAt(into, from.keys, from.places) : from.keys.map(rowFinder(into));
  makeRoom(into, classes);
  const { cells, occurrences, lines } = into;
  for (let source = 0, at = 0; source < rows.length; source++) {
    const row = rows[source];
    for (let label = 0; label < from.classes; label++) cells[row * classes + classMap[label]] += from.cells[at++];
    // A piece without rows has the key for missing cells, but no counts.
    occurrences[row] += from.occurrences[source] ?? 0;
    if (row === lines.length && source < from.lines.length) lines.push(from.lines[source] + lineOffset);
  }
  return rows;
}

/** The given rows, in the given order. */
export function selectRows(counts: Counts, rows: number[]): Counts {
  const { classes, cells } = counts;
  const selected = emptyCounts(
    rows.map((row) => counts.keys[row]),
    classes,
  );
  rows.forEach((row, at) => {
    for (let label = 0; label < classes; label++) selected.cells[at * classes + label] = cells[row * classes + label];
    selected.occurrences[at] = counts.occurrences[row];
    selected.lines.push(counts.lines[row]);
  });
  return selected;
}

/** The first row, which belongs to missing cells, and the keys that occur at least so often. */
export function keepCommon(counts: Counts, least: number): Counts {
  const rows = counts.keys.map((_, row) => row).filter((row) => row === 0 || counts.occurrences[row] >= least);
  return rows.length === counts.keys.length ? counts : selectRows(counts, rows);
}
