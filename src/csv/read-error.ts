/** A reading choice that would get past the error. */
export type Remedy = 'encoding' | 'delimiter' | 'skipBadRows';

/** The file cannot be read as a table. `line` counts from 1 within the bytes being read. */
export class ReadError extends Error {
  constructor(
    message: string,
    readonly line?: number,
    readonly remedy?: Remedy,
  ) {
    super(message);
  }
}
