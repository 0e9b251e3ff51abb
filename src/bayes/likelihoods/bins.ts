import { MISSING } from '../batch';

const MAX_BINS = 64;

/** The number with the fewest digits in the middle half of (low, high). */
function shortestBetween(low: number, high: number): number {
  const middle = low / 2 + high / 2;
  for (let digits = 1; digits < 17; digits++) {
    const candidate = Number(middle.toPrecision(digits));
    if (Math.abs(candidate - middle) <= high / 4 - low / 4 && candidate >= low && candidate < high) return candidate;
  }
  return low;
}

/** The distinct numbers in order, and how often each occurs. */
function distinctValues(numbers: Float64Array): { values: Float64Array; masses: Int32Array } {
  const values = numbers.slice().sort();
  const masses = new Int32Array(values.length);
  let size = 0;
  // NaN sorts last.
  for (let at = 0; at < values.length && values[at] === values[at]; at++) {
    if (size === 0 || values[at] !== values[size - 1]) values[size++] = values[at];
    masses[size - 1]++;
  }
  return { values, masses: masses.subarray(0, size) };
}

/** Edges of bins of about equal mass, in which a heavily repeated value counts for one bin's share at most. */
export function chooseEdges(numbers: Float64Array): number[] {
  const { values, masses } = distinctValues(numbers);
  const cappedTotal = (cap: number): number => {
    let total = 0;
    for (let at = 0; at < masses.length; at++) total += Math.min(masses[at], cap);
    return total;
  };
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

const GRID_CELLS = 2048;

/** A ruler over the edges: a number in cell c has from `below[c]` to `below[c + 1]` edges under it. */
interface Grid {
  low: number;
  scale: number;
  below: Uint8Array;
  edges: Float64Array;
}

const grids = new WeakMap<number[], Grid>();

const cellOf = (value: number, low: number, scale: number): number => {
  const place = (value - low) * scale;
  return place > 0 ? (place < GRID_CELLS - 1 ? place | 0 : GRID_CELLS - 1) : 0;
};

function gridOf(edges: number[]): Grid {
  const low = edges[0] ?? 0;
  const scale = edges.length > 1 ? (GRID_CELLS - 1) / (edges.at(-1)! - low) : 0;
  const below = new Uint8Array(GRID_CELLS + 1);
  edges.forEach((edge, at) => below.fill(at + 1, cellOf(edge, low, scale) + 1));
  return { low, scale, below, edges: Float64Array.from(edges) };
}

let codes = new Int32Array(0);

/** Each number's bin, from 1; a number on an edge falls below it. The result is valid until the next call. */
export function binCodes(chosen: number[], numbers: Float64Array, rows: number): Int32Array {
  if (codes.length < rows) codes = new Int32Array(rows);
  if (!grids.has(chosen)) grids.set(chosen, gridOf(chosen));
  const { low, scale, below, edges } = grids.get(chosen)!;
  const result = codes;
  for (let row = 0; row < rows; row++) {
    const value = numbers[row];
    const cell = cellOf(value, low, scale);
    let least = below[cell];
    // Few cells hold an edge, so there is seldom anything to bisect.
    for (let most = below[cell + 1]; least < most;) {
      const middle = (least + most) >> 1;
      if (edges[middle] < value) least = middle + 1;
      else most = middle;
    }
    result[row] = value === value ? least + 1 : MISSING;
  }
  return result;
}

export function binNames(edges: number[]): string[] {
  if (edges.length === 0) return ['any number'];
  const inner = edges.slice(1).map((edge, at) => `${edges[at]} to ${edge}`);
  return [`up to ${edges[0]}`, ...inner, `above ${edges.at(-1)}`];
}
