import { MISSING } from '../batch';

const MAX_BINS = 64;

/** The number with the fewest digits in the middle half of (low, high). */
function shortestBetween(low: number, high: number): number {
  const middle = low / 2 + high / 2;
  for (let digits = 1; digits < 17; digits++) {
    const candidate = Number(middle.toPrecision(digits));
    if (Math.abs(candidate - middle) <= high / 4 - low / 4 && candidate < high) return candidate;
  }
  return low;
}

/** Edges of bins of about equal mass, in which a heavily repeated value counts for one bin's share at most. */
export function chooseEdges(numbers: Float64Array): number[] {
  const sorted = numbers.slice().sort();
  const values: number[] = [];
  const masses: number[] = [];
  // NaN sorts last.
  for (let at = 0; at < sorted.length && sorted[at] === sorted[at]; at++) {
    if (at > 0 && sorted[at] === sorted[at - 1]) masses[masses.length - 1]++;
    else masses[values.push(sorted[at]) - 1] = 1;
  }
  const cappedTotal = (cap: number): number => masses.reduce((total, mass) => total + Math.min(mass, cap), 0);
  let share = Infinity;
  for (let round = 0; round < 30; round++) {
    const next = Math.max(1, cappedTotal(share) / MAX_BINS);
    if (next > share * 0.999) break;
    share = next;
  }

  const edges: number[] = [];
  let filled = 0;
  let bin = 0;
  masses.forEach((mass, at) => {
    const capped = Math.min(mass, share);
    const next = Math.min(MAX_BINS - 1, Math.floor((filled + capped / 2) / share));
    if (next > bin && at > 0) edges.push(shortestBetween(values[at - 1], values[at]));
    bin = next;
    filled += capped;
  });
  return edges;
}

let codes = new Int32Array(0);

/** Each number's bin, from 1; a number on an edge falls below it. The result is valid until the next call. */
export function binCodes(edges: number[], numbers: Float64Array, rows: number): Int32Array {
  if (codes.length < rows) codes = new Int32Array(rows);
  const result = codes;
  const span = 2 ** Math.ceil(Math.log2(edges.length + 1));
  const padded = new Float64Array(span).fill(Infinity);
  padded.set(edges);
  for (let row = 0; row < rows; row++) {
    const value = numbers[row];
    let below = 0;
    // Bisection by arithmetic: its branches would be mispredicted half of the time.
    for (let step = span >> 1; step > 0; step >>= 1) below += step & -+(padded[below + step - 1] < value);
    result[row] = value === value ? below + 1 : MISSING;
  }
  return result;
}

export function binNames(edges: number[]): string[] {
  if (edges.length === 0) return ['any number'];
  const inner = edges.slice(1).map((edge, at) => `${edges[at]} to ${edge}`);
  return [`up to ${edges[0]}`, ...inner, `above ${edges.at(-1)}`];
}
