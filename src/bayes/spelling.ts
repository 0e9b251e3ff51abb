import { addCounts, type Counts, emptyCounts, sameClasses } from './counts';

const DECIMAL = /^([-+]?)(0|[1-9]\d*)(?:\.(\d*))?$/;
const FREQUENT = 5;

/** `1.0` as `1`, without the rounding that a double would give a long code. */
function plainNumber(value: string): string | undefined {
  const parts = DECIMAL.exec(value);
  if (!parts) return undefined;
  const fraction = parts[3]?.replace(/(?<!0)0+$/, '');
  const size = fraction ? `${parts[2]}.${fraction}` : parts[2];
  return parts[1] === '-' && size !== '0' ? `-${size}` : size;
}

const isAscii = (value: string): boolean => !/[^ -~]/.test(value);

/** The form in which values are compared: full-width letters match, and `1.0` is `1`. */
export function comparable(value: string): string {
  const normal = isAscii(value) ? value : value.normalize('NFKC');
  return plainNumber(normal) ?? normal;
}

/** Code-point order; `<` on strings would compare UTF-16 units. */
function byCodePoint(a: string, b: string): number {
  let at = 0;
  while (at < a.length && a.charCodeAt(at) === b.charCodeAt(at)) at++;
  return (a.codePointAt(at) ?? -1) - (b.codePointAt(at) ?? -1);
}

/** The positions of the keys in numeric order if all are numbers, else in code-point order. `''` is first. */
export function keyOrder(keys: string[]): number[] {
  const isNumeric = keys.every((key) => key === '' || /^-?(\d+\.?\d*|\.\d+)(e[-+]?\d+)?$/i.test(key));
  const numbers = isNumeric ? keys.map((key) => (key === '' ? -Infinity : Number(key))) : undefined;
  return keys
    .map((_, row) => row)
    .sort((a, b) => (numbers && numbers[a] - numbers[b]) || byCodePoint(keys[a], keys[b]));
}

/** A spelling that was read as another. */
export interface Respelling {
  from: string;
  to: string;
  line: number;
}

/** The rows that share a key, for the keys that more than one row has. The keys are made from `distinct` strings. */
function collisions(rows: number[], distinct: string[], keyOf: (row: number) => string): number[][] {
  // The usual case, and far cheaper to find than by hashing.
  if (rows.every((row) => keyOf(row) === distinct[row])) return [];
  const firstWith = new Map<string, number>();
  const groups = new Map<number, number[]>();
  for (const row of rows) {
    const key = keyOf(row);
    const first = firstWith.get(key);
    if (first === undefined) firstWith.set(key, row);
    else if (groups.has(first)) groups.get(first)!.push(row);
    else groups.set(first, [first, row]);
  }
  return [...groups.values()];
}

/** Adds up the spellings of each value under the commonest. `rows` says where each key went. */
export function mergeSpellings(
  counts: Counts,
  keepCase: boolean,
): { counts: Counts; rows: number[]; respellings: Respelling[] } {
  const { keys } = counts;
  const forms = keys.map(comparable);
  const totals = counts.occurrences.slice();
  const leaders = keys.map((_, row) => row);
  const join = (group: number[]): number => {
    const [leader, ...others] = group.sort((a, b) => totals[b] - totals[a] || byCodePoint(keys[a], keys[b]));
    for (const row of others) {
      leaders[row] = leader;
      totals[leader] += totals[row];
    }
    return leader;
  };
  collisions([...keys.keys()], keys, (row) => forms[row]).forEach(join);

  const respellings: Respelling[] = [];
  const distinct = keepCase ? [] : leaders.filter((leader, row) => leader === row && totals[row] > 0);
  for (const group of collisions(distinct, forms, (row) => forms[row].toLowerCase())) {
    // Short codes that are each in regular use, such as the genotypes Aa and aa, mean different things.
    const isCode = [...forms[group[0]]].length <= 2;
    const regular = isCode ? group.filter((row) => totals[row] >= FREQUENT) : [];
    const commonest = Math.max(...regular.map((row) => totals[row]));
    const kept = regular.filter((row) => row !== regular.find((other) => totals[other] === commonest));
    const joined = group.filter((row) => !kept.includes(row));
    const leader = join(joined);
    for (const row of joined.slice(1)) respellings.push({ from: keys[row], to: keys[leader], line: counts.lines[row] });
  }

  const names = leaders.map((first) => {
    const leader = leaders[first];
    return isAscii(keys[leader]) || DECIMAL.test(forms[leader]) ? forms[leader] : keys[leader].normalize('NFC');
  });
  if (names.every((name, row) => name === keys[row])) return { counts, rows: leaders, respellings };
  const merged = emptyCounts();
  const rows = addCounts(merged, { ...counts, keys: names }, sameClasses(counts.classes));
  return { counts: merged, rows, respellings };
}

/** Makes a function that finds a value among the keys as `mergeSpellings` would have; -1 if it is new. */
export function valueFinder(keys: string[], keepCase: boolean): (value: string) => number {
  const exact = new Map(keys.map((key, row) => [key, row]));
  let byForm: Map<string, number> | undefined;
  const byFolded = new Map<string, number>();
  return (value) => {
    const row = exact.get(value);
    if (row !== undefined) return row;
    if (!byForm) {
      byForm = new Map(keys.map((key, at) => [comparable(key), at]));
      for (const [form, at] of keepCase ? [] : byForm) {
        byFolded.set(form.toLowerCase(), byFolded.has(form.toLowerCase()) ? -1 : at);
      }
    }
    const form = comparable(value);
    return byForm.get(form) ?? byFolded.get(form.toLowerCase()) ?? -1;
  };
}
