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

/** Four significant digits, or more where `precision`, such as a spread, is finer than those. */
export function rounded(value: number, precision = 0): string {
  if (!Number.isFinite(value)) return value > 0 ? '∞' : '-∞';
  const size = Math.abs(value);
  if (size >= 1e15 || (size > 0 && size < 1e-5)) return value.toExponential(2);
  const needed = precision > 0 && size > 0 ? Math.ceil(Math.log10(size / precision)) + 1 : 0;
  const digits = Math.min(15, Math.max(4, needed, String(Math.trunc(size)).length));
  const [whole, fraction] = String(Number(size.toPrecision(digits))).split('.');
  return `${value < 0 ? '-' : ''}${withCommas(Number(whole))}${fraction ? `.${fraction}` : ''}`;
}
