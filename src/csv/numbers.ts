export type DecimalMark = '.' | ',';

const LONGEST_NUMBER = 1100;
const UNIT = String.raw`(?:\p{Sc}|US\$|R\$|[%円元\\])`;
const DECORATED = new RegExp(
  String.raw`^([-+−▲△]?) ?(?:${UNIT} ?)?([-+−]?)([\d.,](?:[\d.,'’ ]*[\d.,])?)(e[-+]?\d+)? ?${UNIT}?$`,
  'iu',
);

const digitsPattern = (mark: string, thousands: string): RegExp =>
  new RegExp(
    // The second form of grouping is the Indian one: 12,34,567.
    String.raw`^(\d*|[1-9]\d{0,2}(?:[${thousands}'’ ]\d{3})+|[1-9]\d?(?:[${thousands}]\d\d)+[${thousands}]\d{3})(?:[${mark}](\d*))?$`,
  );
const PLAIN: Record<DecimalMark, RegExp> = { '.': /^-?\d{1,99}(\.\d+)?$/, ',': /^-?\d{1,99}(,\d+)?$/ };
const DIGITS: Record<DecimalMark, RegExp> = { '.': digitsPattern('.', ','), ',': digitsPattern(',', '.') };

/** Reads a number as people write it, given its decimal mark. `12%` and `$12` are both 12. */
function parseWithMark(text: string, mark: DecimalMark): number {
  if (text.length > LONGEST_NUMBER) return NaN;
  if (PLAIN[mark].test(text)) return Number(mark === '.' ? text : text.replace(',', '.'));
  const plain = /[^ -~]/.test(text) ? text.normalize('NFKC') : text;
  // Accountants put negative amounts in brackets.
  const bracketed = plain.startsWith('(') && plain.endsWith(')');
  const parts = DECORATED.exec(bracketed ? plain.slice(1, -1) : plain);
  if (!parts) return NaN;
  const [, outerSign, innerSign, body, exponent = ''] = parts;
  const sign = outerSign + innerSign + (bracketed ? '-' : '');
  const digits = DIGITS[mark].exec(body);
  if (!digits || sign.length > 1) return NaN;
  const value = Number(`${digits[1].replace(/\D/g, '')}.${digits[2] ?? ''}${exponent}`);
  if (!Number.isFinite(value)) return NaN;
  return sign === '' || sign === '+' ? value : -value;
}

/** Reads a number by its column's decimal mark or, where only the other mark makes sense of it, by that. */
export function parseNumber(text: string, mark: DecimalMark): number {
  const value = parseWithMark(text, mark);
  return Number.isNaN(value) ? parseWithMark(text, mark === '.' ? ',' : '.') : value;
}

export const isNumber = (text: string): boolean => PLAIN['.'].test(text) || !Number.isNaN(parseNumber(text, '.'));

/** At least 95% of a number column's present cells are numbers. */
export const hasTooManyWords = (words: number, present: number): boolean => 20 * words > present;

const UNIT_AFTER = /(?<=\d) ?(\p{L}[\p{L}/²³]{0,4}|°[CF]?|℃)$/u;

/** 500K is not 500. */
const MAGNITUDE = /^(k|K|M|B|T|bn|mn|MM)$|[百千万億兆]/;

export const withoutUnit = (text: string, unit?: string): string =>
  unit && text.endsWith(unit) ? text.slice(0, -unit.length).trimEnd() : text;

/** The unit that most of a column's values end in, as `39.1 mm` and `25歳` do, if nearly all are numbers without it. */
export function commonUnit(values: string[]): string | undefined {
  const units = values.slice(0, 3).map((value) => (value.length < 40 ? UNIT_AFTER.exec(value)?.[1] : undefined));
  return units.find(
    (unit) =>
      unit &&
      !MAGNITUDE.test(unit) &&
      values.filter((value) => value.endsWith(unit)).length > values.length / 2 &&
      !hasTooManyWords(values.filter((value) => !isNumber(withoutUnit(value, unit))).length, values.length),
  );
}

/** What a column's values say of its decimal mark. `both` is for values such as `1,200`. */
export function markEvidence(values: Iterable<string>): DecimalMark | 'both' | 'none' {
  let lead = 0;
  let ambiguous = false;
  for (const value of values) {
    if (!value.includes('.') && !value.includes(',')) continue;
    const byPoint = !Number.isNaN(parseWithMark(value, '.'));
    const byComma = !Number.isNaN(parseWithMark(value, ','));
    lead += Number(byPoint) - Number(byComma);
    ambiguous ||= byPoint && byComma;
    if (Math.abs(lead) > 8) break;
  }
  if (lead !== 0) return lead > 0 ? '.' : ',';
  return ambiguous ? 'both' : 'none';
}
