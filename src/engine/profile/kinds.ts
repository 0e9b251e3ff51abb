import type { Column } from '../../bayes/model';
import type { Kind } from '../../bayes/variants';
import { isUnspaced } from '../../bayes/words';
import { hasTooManyWords, isNumber } from '../../csv/numbers';
import { frequencies } from '../../csv/records';
import type { SurveyedColumn } from './survey';

export interface Inference {
  kind: Kind;
  leftOut?: string;
  written?: Column['written'];
  /** For numbers: whether they are so few that a recurring word would make them a category. */
  isFewNumbers?: boolean;
}

export const EMPTY = 'It is empty.';
const FEW_NUMBERS = 12;
const IDENTIFIER_ROWS = 20;
const VALUES_TO_INSPECT = 300;

const MONTH = '(?:jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)[a-z]{0,6}\\.?';
const DAY = [
  String.raw`\d{4}[-/.]\d\d?[-/.]\d\d?`,
  String.raw`\d\d?[-/]\d\d?[-/]\d\d(?:\d\d)?`,
  String.raw`\d\d?\.\d\d?\.\d{4}`,
  String.raw`\d\d\.\d\d\.\d\d`,
  String.raw`(?:19|20)\d\d[-/][01]\d`,
  String.raw`\d\d?[- ]${MONTH},?[- ]\d\d(?:\d\d)?`,
  String.raw`${MONTH} \d\d?(?:st|nd|rd|th)?,? \d{4}`,
  String.raw`(?:令和|平成|昭和)?[\d元]{1,4}年\d\d?月(?:\d\d?日)?`,
].join('|');
const TIME = String.raw`\d\d?:\d\d(?::\d\d(?:[.,]\d+)?)? ?(?:[ap]m)? ?(?:z|utc|gmt|[-+]\d\d:?(?:\d\d)?)?`;
const DATE = new RegExp(`^(?:(?:[a-z]{3,9},? )?(?:${DAY})(?:(?:t|,? )${TIME})?|${TIME})$`, 'i');
const IDENTIFIER_NAME = /(^|[^a-zA-Z])(id|ID|Id|no|No|key|index|uuid)\.?$|[a-z](Id|ID)$|番号$/;

const shareOf = (values: string[], test: (value: string) => boolean): number =>
  values.filter(test).length / values.length;

const spread = (values: string[]): string[] =>
  values.filter((_, at) => at % Math.ceil(values.length / VALUES_TO_INSPECT) === 0);

/** Whole numbers that never repeat, and that count up, fill their range, or are named as an identifier. */
function isCounter(name: string, values: string[], distinct: number, fileShare: number): boolean {
  if (distinct < 0.98 * values.length || !values.every((value) => /^\d+(\.0+)?$/.test(value))) return false;
  const numbers = values.map(Number);
  const steps = numbers.filter((number, at) => Math.abs(number - numbers[at - 1]) === 1).length;
  const range = numbers.reduce((a, b) => Math.max(a, b)) - numbers.reduce((a, b) => Math.min(a, b));
  const fillsRange = fileShare === 1 && range < 1.5 * values.length;
  return IDENTIFIER_NAME.test(name) || steps >= 0.7 * values.length || fillsRange;
}

/** Three characters of a script without spaces make about a word. */
const wordsIn = (value: string): number => (isUnspaced(value) ? value.length / 3 : value.split(/\s+/).length);

/** People and places: a few capitalised words that seldom recur. */
function looksLikeNames(values: string[]): boolean {
  const words = values.flatMap((value) => value.match(/\p{L}{2,}/gu) ?? []);
  const isCapitalised = shareOf(words, (word) => /^\p{Lu}\p{Ll}/u.test(word)) >= 0.8;
  return isCapitalised && words.length < 5 * values.length && new Set(words).size > 0.3 * words.length;
}

/** A column's kind from its present cells, in file order. `fileShare` is how much of the file they came from. */
export function inferKind(
  name: string,
  values: string[],
  fileShare: number,
  { unit, namesRows }: Partial<SurveyedColumn> = {},
): Inference {
  if (values.length === 0) return { kind: 'ignored', leftOut: EMPTY };
  if (namesRows) return { kind: 'ignored', leftOut: 'It is an identifier: the row names that R and pandas write.' };
  const counts = frequencies(values);
  const words = [...counts.keys()].filter((value) => !isNumber(value));
  const wordCells = words.reduce((cells, word) => cells + counts.get(word)!, 0);
  const mayIdentify = values.length >= IDENTIFIER_ROWS;
  const isCoded = shareOf(values, (value) => value[0] === '0' && /^0\d+$/.test(value)) >= 0.01;

  if (!hasTooManyWords(wordCells, values.length) && !isCoded) {
    const isFewNumbers = counts.size - words.length <= FEW_NUMBERS;
    if (isFewNumbers && (unit || words.some((word) => counts.get(word)! > 1))) return { kind: 'category' };
    if (mayIdentify && isCounter(name, values, counts.size, fileShare)) {
      return { kind: 'ignored', leftOut: 'It is an identifier: a number that counts the rows or names them.' };
    }
    return { kind: 'number', isFewNumbers };
  }

  const inspected = spread(values);
  if (shareOf(inspected, (value) => value.length < 60 && DATE.test(value.normalize('NFKC'))) >= 0.9) {
    return { kind: 'ignored', leftOut: 'It holds dates or times.' };
  }
  const meanWords = inspected.reduce((total, value) => total + wordsIn(value), 0) / inspected.length;
  const variety = counts.size / values.length;
  const isWordy = (meanWords >= 1.9 && variety > 0.6) || (meanWords >= 4 && (variety >= 0.4 || counts.size > 100));
  const hasLetters = shareOf(inspected, (value) => /\p{L}{2}/u.test(value)) > 0.5;
  if (isWordy && hasLetters && !looksLikeNames(inspected)) return { kind: 'text' };
  // A sample holds fewer repeats than its file, in proportion to its share.
  if (mayIdentify && (1 - variety) / fileShare < 0.1) {
    return { kind: 'ignored', leftOut: 'It is an identifier: a code or name that hardly ever repeats.' };
  }
  return { kind: 'category' };
}
