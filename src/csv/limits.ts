import { ReadError } from './read-error';

export const MAX_COLUMNS = 100_000;
export const MAX_ROW_BYTES = 16 * 2 ** 20;

export const tooManyColumns = (line: number): ReadError =>
  new ReadError('This row has more than 100,000 columns, which is the limit.', line);

export const rowTooLong = (line: number): ReadError =>
  new ReadError('This row is longer than 16 MB, which is the limit. Check it for a quote that is never closed.', line);
