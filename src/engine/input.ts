import { createHash } from 'node:crypto';
import { closeSync, openSync, readSync, statSync } from 'node:fs';
import type { Source } from '../bayes/provenance';
import { Problem, problemOf } from './problem';

/** A file on disk, or its content in memory that threads share. */
export type Input = { name: string; path: string } | { name: string; bytes: Uint8Array };

/** An input as it was when a job began. */
export interface Snapshot {
  input: Input;
  size: number;
  stamp: string;
}

export function snapshot(input: Input): Snapshot {
  if ('bytes' in input) return { input, size: input.bytes.length, stamp: '' };
  let stats;
  try {
    stats = statSync(input.path, { bigint: true });
  } catch (error) {
    throw problemOf(error, input.name);
  }
  if (!stats.isFile()) {
    const cause = stats.isDirectory()
      ? 'This is a folder, not a file.'
      : 'This is not a regular file. Save the data to one first.';
    throw new Problem({ file: input.name, cause });
  }
  return { input, size: Number(stats.size), stamp: `${stats.ino} ${stats.size} ${stats.mtimeNs}` };
}

const changed = ({ input }: Snapshot): Problem =>
  new Problem({ file: input.name, cause: 'The file changed while it was being read. Try again once it is saved.' });

export function checkUnchanged(file: Snapshot): void {
  if (snapshot(file.input).stamp !== file.stamp) throw changed(file);
}

/** Fills `into` with the bytes from `start` on. */
export function readInto(file: Snapshot, start: number, into: Buffer): Buffer {
  const { input } = file;
  if ('bytes' in input) {
    into.set(input.bytes.subarray(start, start + into.length));
    return into;
  }
  const descriptor = openSync(input.path, 'r');
  try {
    for (let filled = 0, read; filled < into.length; filled += read) {
      read = readSync(descriptor, into, filled, into.length - filled, start + filled);
      if (read === 0) throw changed(file);
    }
  } finally {
    closeSync(descriptor);
  }
  return into;
}

export const readRange = (file: Snapshot, start: number, end: number): Buffer =>
  readInto(file, start, Buffer.allocUnsafe(Math.max(0, Math.min(end, file.size) - start)));

const HASH_SAMPLES = 16;
const HASH_SAMPLE_BYTES = 65_536;

export const isSource = (file: Snapshot, { size, hash }: Pick<Source, 'size' | 'hash'>): boolean =>
  file.size === size && fingerprint(file) === hash;

/** A hash of all of a file up to 1 MB, and of evenly spaced samples of a larger one. */
export function fingerprint(file: Snapshot): string {
  const hash = createHash('sha256');
  const step = Math.max(HASH_SAMPLE_BYTES, (file.size - HASH_SAMPLE_BYTES) / (HASH_SAMPLES - 1));
  for (let sample = 0; sample < HASH_SAMPLES; sample++) {
    const start = Math.round(sample * step);
    if (start < file.size) hash.update(readRange(file, start, start + HASH_SAMPLE_BYTES));
  }
  return hash.digest('hex').slice(0, 32);
}
