import { type Block, QUOTE, SPACE } from './block';
import { isMissing } from './cells';
import { parseNumber } from './numbers';
import { frequencies } from './records';

const COMMON_NAMES = /^(id|name|label|class|target|category|type|text|message|value|date)$/i;
const ROWS_TO_COMPARE = 200;
const COLUMNS_TO_COMPARE = 100;
const WORD_OVER_NUMBERS = 6;

/** Names match regardless of case, width, spaces, `_` and `-`. */
export const looseName = (name: string): string =>
  name
    .normalize('NFKC')
    .toLowerCase()
    .replace(/[\s_-]/g, '');

/** Where a name stands among others: exactly, else loosely; -1 if nowhere. */
export function findName(names: string[], name: string): number {
  const exact = names.indexOf(name);
  const wanted = looseName(name);
  return exact >= 0 ? exact : names.findIndex((other) => looseName(other) === wanted);
}

/** Gives empty names their position, and repeated ones a number. */
export function distinctNames(cells: string[]): string[] {
  const names = cells.map((cell) => cell.trim().replace(/\s*[\r\n]\s*/g, ' '));
  const written = new Set(names);
  const repeats = new Map<string, number>();
  const taken = new Set<string>();
  return names.map((name, column) => {
    const base = name || `column${column + 1}`;
    let candidate = base;
    while (taken.has(candidate) || (candidate !== name && written.has(candidate))) {
      repeats.set(base, (repeats.get(base) ?? 1) + 1);
      candidate = `${base}_${repeats.get(base)}`;
    }
    taken.add(candidate);
    return candidate;
  });
}

/** A header's line as `repeatsHeader` wants it. It is empty for one of numbers alone, which a row may equal by chance. */
export const bareHeader = (line: string): string => (/\p{L}/u.test(line) ? line.replace(/[" ]/g, '') : '');

/** Whether a row's bytes repeat the header's, whatever its quotes and spaces, and with or without a BOM. */
export function repeatsHeader(block: Block, start: number, end: number, header: Uint8Array): boolean {
  let at = end;
  for (let left = header.length; left > 0;) {
    if (--at < start) return false;
    const byte = block.bytes[at];
    if (byte !== QUOTE && byte !== SPACE && byte !== header[--left]) return false;
  }
  return header.length > 0 && /^[\s"]*$/.test(block.text(start, at));
}

/** Roughly the log odds that a cell names the values under it, against being one of them. */
function nameOdds(cell: string, below: string[]): number {
  if (cell === '') return 0;
  if (isMissing(cell)) return -3;
  const values = below.filter((value) => !isMissing(value));
  const number = parseNumber(cell, '.');
  const numbers = values.map((value) => parseNumber(value, '.')).filter((value) => !Number.isNaN(value));
  if (values.length === 0) return Number.isNaN(number) ? 0 : -1;
  if (numbers.length >= 0.8 * values.length && !values.includes(cell)) {
    if (Number.isNaN(number)) return WORD_OVER_NUMBERS;
    const [low, high] = [Math.min(...numbers), Math.max(...numbers)];
    const isFarOff = number < low - 5 * (high - low) || number > high + 5 * (high - low);
    // Years and wavelengths make names too, and lie far from the values.
    return isFarOff && high > low && values.length >= 5 ? 1 : -2;
  }
  const counts = frequencies(values.map((value) => value.toLowerCase()));
  if (counts.has(cell.toLowerCase())) return -4;
  if (COMMON_NAMES.test(cell)) return 5;
  // Good-Turing: the share of values seen once is the chance that one more value is new.
  const seenOnce = [...counts.values()].filter((count) => count === 1).length;
  const novelty = Math.log((values.length + 1) / (seenOnce + 1));
  const hasDigits = (value: string): boolean => /\d/.test(value);
  return values.every(hasDigits) ? novelty + (hasDigits(cell) ? -1 : 3) : novelty;
}

/** Positive when the first row looks like names, negative when it looks like data, 0 when nothing tells. */
export function headerOdds([first, ...rest]: string[][]): number {
  const cells = first.map((cell) => cell.trim());
  // pandas numbers columns that have no names.
  const numbered = cells[0] === '' ? cells.slice(1) : cells;
  if (numbered.length > 3 && numbered.every((cell, column) => cell === String(column))) return 6;
  const oddsOver = (rows: string[][]): number =>
    cells.reduce((odds, cell, column) => {
      if (column >= COLUMNS_TO_COMPARE && column < cells.length - 1) return odds;
      const below = rows.map((row) => row[column]?.trim() ?? '');
      return odds + nameOdds(cell, below);
    }, 0);
  const all = rest.slice(0, ROWS_TO_COMPARE);
  // Where files were joined, the header recurs now and then. Twice running, it is more often a row of data.
  const others = all.filter((row) => row.some((cell, column) => cell.trim() !== cells[column]));
  const odds = oddsOver(others);
  const isJoined = others.length >= 0.8 * all.length && (others[0] === all[0] || odds >= WORD_OVER_NUMBERS);
  return isJoined ? odds : oddsOver(all);
}
