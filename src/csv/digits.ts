const PLUS = 43;
const MINUS = 45;
const ZERO = 48;
const LOWER_E = 101;
const FOUR_ZEROS = 0x30303030;
const MAX_EXACT = Number.MAX_SAFE_INTEGER;
/** Below this, four more digits still make an exact double. */
const ROOM_FOR_FOUR = 9e11;
const MAX_TAIL = 15;
/** The largest power of ten that is an exact double. */
const MAX_POWER = 22;
const POWERS = Float64Array.from({ length: MAX_POWER + 1 }, (_, power) => Number(`1e${power}`));
const INVERSES = POWERS.map((power) => 1 / power);
const highHalf = (value: number): number => (2 ** 27 + 1) * value - ((2 ** 27 + 1) * value - value);
const HIGH_HALVES = POWERS.map(highHalf);
const SIGNS = Float64Array.of(1, -1);

const GOES_ON = Uint8Array.from({ length: 256 }, (_, byte) => +/[\de]/i.test(String.fromCharCode(byte)));

export const NOT_READ = -1;

/** Four digits, the first in the lowest byte, as a number: neighbours are joined in pairs, then the pairs are. */
const joinFour = (digits: number): number =>
  (Math.imul((Math.imul(digits, 0x0a01) >> 8) & 0x00ff00ff, 0x00640001) >> 16) & 0x3fff;

/** The high bit of each byte that is above 9, which adding 0x76 sets. */
const notDigits = (four: number): number => ((four + 0x76767676) | four) & 0x80808080;

/**
 * Reads a number such as -12.5 or 1.25e-3 into `numbers[index]`, rounded as `Number()` rounds it, and returns
 * where it ends. What it cannot be sure of is NOT_READ, and left to `parseNumber`.
 */
export function readDigits(view: DataView, at: number, mark: number, numbers: Float64Array, index: number): number {
  // The sign and the second digit come and go from row to row, so they are taken by arithmetic, not by branches.
  const negative = +(view.getUint8(at) === MINUS);
  at += negative;
  let digits = view.getUint8(at) - ZERO;
  let digit = view.getUint8(at + 1) - ZERO;
  if (digits >>> 0 <= 9) {
    const hasSecond = +(digit >>> 0 <= 9);
    digits += (digits * 9 + digit) & -hasSecond;
    at += 1 + hasSecond;
  } else if (digits + ZERO === mark && digit >>> 0 <= 9) digits = 0;
  else return NOT_READ;
  for (; (digit = view.getUint8(at) - ZERO) >>> 0 <= 9; at++) digits = digits * 10 + digit;

  if (digit + ZERO === mark) return readDecimals(view, at + 1, digits, negative, numbers, index);
  numbers[index] = digits * SIGNS[negative];
  return GOES_ON[digit + ZERO] === 1 || digits > MAX_EXACT ? readRest(view, at, 0, negative, numbers, index) : at;
}

/** A function of its own, because V8 inlines only short ones, and a call costs as much as a number does. */
function readDecimals(
  view: DataView,
  start: number,
  digits: number,
  negative: number,
  numbers: Float64Array,
  index: number,
): number {
  let at = start;
  for (; digits < ROOM_FOR_FOUR; at += 4) {
    const four = view.getInt32(at, true) ^ FOUR_ZEROS;
    if (notDigits(four)) break;
    digits = digits * 10_000 + joinFour(four);
  }
  let digit: number;
  for (; (digit = view.getUint8(at) - ZERO) >>> 0 <= 9 && digits < ROOM_FOR_FOUR; at++) digits = digits * 10 + digit;
  if (GOES_ON[digit + ZERO] === 1 || at - start > MAX_POWER || digits > MAX_EXACT) {
    numbers[index] = digits * SIGNS[negative];
    return readRest(view, at, at - start, negative, numbers, index);
  }
  // With both operands exact, one operation rounds correctly (Clinger, 1990).
  numbers[index] = (digits * SIGNS[negative]) / POWERS[at - start];
  return at;
}

/** Goes on from the digits in `numbers[index]`: more decimals than a double holds, and an exponent. */
function readRest(
  view: DataView,
  at: number,
  decimals: number,
  negative: number,
  numbers: Float64Array,
  index: number,
): number {
  const start = at;
  let tail = 0;
  while ((view.getUint8(at) - ZERO) >>> 0 <= 9) {
    // Up to four digits at once, with no branch on how many: what follows them is shifted out.
    const four = view.getInt32(at, true) ^ FOUR_ZEROS;
    const stops = notDigits(four);
    const count = (32 - Math.clz32(~stops & (stops - 1))) >> 3;
    tail = tail * POWERS[count] + joinFour(four << (32 - 8 * count));
    at += count;
  }
  const places = at - start;
  let scale = decimals + places;
  if ((view.getUint8(at) | 32) === LOWER_E) {
    const sign = view.getUint8(++at);
    if (sign === MINUS || sign === PLUS) at++;
    const first = at;
    let exponent = 0;
    for (; (view.getUint8(at) - ZERO) >>> 0 <= 9; at++) exponent = exponent * 10 + view.getUint8(at) - ZERO;
    if (at === first) return NOT_READ;
    scale += sign === MINUS ? exponent : -exponent;
  }
  const digits = numbers[index];
  if (Math.abs(digits) > MAX_EXACT || places > MAX_TAIL || Math.abs(scale) > MAX_POWER) return NOT_READ;
  if (places === 0) {
    numbers[index] = scale < 0 ? digits * POWERS[-scale] : digits / POWERS[scale];
    return at;
  }
  if (scale < 0) return NOT_READ;
  // The digits are held as the sum of two doubles, and what the first division leaves over is divided too.
  const divisor = POWERS[scale];
  const high = digits * POWERS[places];
  const low = productError(digits, places) + SIGNS[negative] * tail;
  const quotient = high / divisor;
  const correction = (high - quotient * divisor - productError(quotient, scale) + low) * INVERSES[scale];
  numbers[index] = quotient + correction * (1 + 1e-14);
  // Too near the middle between two doubles, the correction's own rounding could tip the result.
  return numbers[index] === quotient + correction * (1 - 1e-14) ? at : NOT_READ;
}

/** Exactly what rounding takes from a · 10^power, found from the factors' halves of 26 bits (Dekker, 1971). */
function productError(a: number, power: number): number {
  const b = POWERS[power];
  const aHigh = highHalf(a);
  const bHigh = HIGH_HALVES[power];
  return aHigh * bHigh - a * b + aHigh * (b - bHigh) + (a - aHigh) * bHigh + (a - aHigh) * (b - bHigh);
}
