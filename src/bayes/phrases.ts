/** Wording that notes, the command line and the views share. */

export const withCommas = (count: number): string => String(Math.round(count)).replace(/\B(?=(\d{3})+$)/g, ',');

export const counted = (count: number, one: string, many = `${one}s`): string =>
  `${withCommas(count)} ${count === 1 ? one : many}`;

export const shortened = (text: string, most = 60): string =>
  text.length > most ? `${text.slice(0, most - 1)}…` : text;

export const quoted = (text: string): string => `"${shortened(text)}"`;

export function listed(items: string[], most = 8): string {
  const shown = items.slice(0, most).join(', ');
  return items.length > most ? `${shown} and ${withCommas(items.length - most)} more` : shown;
}

/** Never rounds a doubt to 0% or 100%. */
export function percent(share: number): string {
  if (share > 0 && share < 0.0005) return '<0.1%';
  if (share < 1 && share >= 0.9995) return '>99.9%';
  return share === 0 || share === 1 ? `${share * 100}%` : `${(share * 100).toFixed(1)}%`;
}

function withDecimals(value: number, decimals: number): string {
  const [whole, fraction] = Math.abs(value).toFixed(decimals).split('.');
  return `${value < 0 ? '-' : ''}${withCommas(Number(whole))}${fraction ? `.${fraction}` : ''}`;
}

const isOrdinary = (size: number): boolean => size >= 1e-5 && size < 1e15;

/** Four significant digits, and all of a whole number's. */
export function rounded(value: number): string {
  const size = Math.abs(value);
  if (!isOrdinary(size)) return size === 0 ? '0' : value.toExponential(2);
  const text = withDecimals(value, Math.max(0, 3 - Math.floor(Math.log10(size))));
  return text.includes('.') ? text.replace(/\.?0+$/, '') : text;
}

/** Makes a function that writes means and deviations to the same place: three digits of the widest deviation. */
export function toSpreadOf(normals: { variance: number }[]): (value: number) => string {
  const spread = Math.sqrt(Math.max(...normals.map(({ variance }) => variance)));
  const decimals = Math.max(0, 2 - Math.floor(Math.log10(spread)));
  return (value) => (isOrdinary(spread) && Math.abs(value) < 1e15 ? withDecimals(value, decimals) : rounded(value));
}
