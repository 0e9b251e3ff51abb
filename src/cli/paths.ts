import { existsSync } from 'node:fs';
import { dirname, isAbsolute, relative, resolve, sep } from 'node:path';
import type { Engine } from '../engine/client';
import { isDataName } from '../engine/file-names';
import { Problem } from '../engine/problem';
import { isSameFile } from '../engine/whole-file';

export const inputOf = (path: string): { name: string; path: string } => ({ name: path, path: resolve(path) });

/** On Windows, a file on another drive has no relative path. */
export function pathFrom(model: string, file: string): string | undefined {
  const path = relative(dirname(resolve(model)), resolve(file));
  return isAbsolute(path) ? undefined : path.replaceAll(sep, '/');
}

/** Where the files are that a model learned from. */
export async function sourcesOf(engine: Engine, model: string): Promise<(string | undefined)[]> {
  const { sources } = await engine.run('outline', { model: inputOf(model) });
  return sources.map(({ path }) => path && resolve(dirname(model), path));
}

export async function isAmong(file: string | undefined, others: (string | undefined)[]): Promise<boolean> {
  const checks = others.map((other) => file !== undefined && other !== undefined && isSameFile(file, other));
  return (await Promise.all(checks)).includes(true);
}

export const refusal = (file: string, what: string): Problem =>
  new Problem({ file, cause: `This is ${what}, and will not be overwritten. Name another file with --out.` });

/** A model must not take the place of data. */
export async function checkModelPath(out: string, data: (string | undefined)[]): Promise<void> {
  if (existsSync(out) && (isDataName(out) || (await isAmong(out, data)))) throw refusal(out, 'a data file');
}
