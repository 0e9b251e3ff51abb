import { isMissing } from './cells';
import { hasTooManyWords, isNumber } from './numbers';
import type { TextRecord } from './records';

/** Qualtrics writes two: the questions, and their identifiers. */
const MAX_CAPTIONS = 2;
const MIN_NUMBERS = 4;
const BRACKETED = /^(\(.+\)|\[.+\])$/;

const valueOf = ({ cells }: TextRecord, column: number): string => {
  const value = cells[column]?.trim() ?? '';
  return isMissing(value) ? '' : value.toLowerCase();
};

/** It has words where the rows below have numbers, and no cell that one of them has. */
function isCaption(record: TextRecord, below: TextRecord[]): boolean {
  const words: string[] = [];
  for (const column of record.cells.keys()) {
    const cell = valueOf(record, column);
    if (cell === '') continue;
    if (isNumber(cell)) return false;
    const values = below.map((row) => valueOf(row, column)).filter(Boolean);
    if (values.includes(cell)) return false;
    const strays = values.filter((value) => !isNumber(value)).length;
    if (values.length >= MIN_NUMBERS && !hasTooManyWords(strays, values.length)) words.push(cell);
  }
  // One word throughout may be a row's way of saying "unknown".
  return new Set(words).size > 1 || words.some((word) => BRACKETED.test(word));
}

/** The rows of units or descriptions with which the rows under a header begin. */
export function findCaptions(rows: TextRecord[]): TextRecord[] {
  for (let count = MAX_CAPTIONS; count > 0; count--) {
    const [captions, below] = [rows.slice(0, count), rows.slice(count)];
    if (captions.every((record) => isCaption(record, below))) return captions;
  }
  return [];
}
