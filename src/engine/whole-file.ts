import { randomBytes } from 'node:crypto';
import { chmod, readdir, realpath, rename, rm, stat, writeFile } from 'node:fs/promises';
import { hostname } from 'node:os';
import { dirname, join } from 'node:path';
import { Problem, problemOf } from './problem';

/** In a shared folder, a process id means something only on its own machine. */
const machine = (): string =>
  hostname()
    .replace(/[^a-z0-9]/gi, '')
    .slice(0, 24);
const TEMPORARY = /^\.naive-bayes-(\w*)-(\d+)-[0-9a-f]+\.tmp$/;

function isRunning(id: number): boolean {
  try {
    return process.kill(id, 0);
  } catch (error) {
    return (error as NodeJS.ErrnoException).code === 'EPERM';
  }
}

/** Removes what killed processes left behind. */
async function sweep(folder: string): Promise<void> {
  for (const name of await readdir(folder)) {
    const [, owner, id] = TEMPORARY.exec(name) ?? [];
    if (owner === machine() && !isRunning(Number(id))) await rm(join(folder, name), { force: true });
  }
}

/** Lets `write` fill a temporary file, which takes the place of `path` only if all went well. */
export async function writeWhole<T>(
  path: string,
  name: string,
  write: (destination: { path: string; name: string }) => Promise<T>,
): Promise<T> {
  const real = await realpath(path).catch(() => path);
  const existing = await stat(real).catch(() => undefined);
  if (existing && !existing.isFile())
    throw new Problem({ file: name, cause: 'This is not a regular file. Name a file to write.' });
  const temporary = join(
    dirname(real),
    `.naive-bayes-${machine()}-${process.pid}-${randomBytes(4).toString('hex')}.tmp`,
  );
  const named = (error: unknown): never => {
    throw problemOf(error, name);
  };
  // Tidying is a courtesy: another user's leftovers must not stop the job.
  await sweep(dirname(real)).catch(() => {});
  try {
    // Made first, so that a read-only folder fails before the work and not after it.
    await writeFile(temporary, '', { flag: 'wx', mode: existing ? 0o600 : 0o666 }).catch(named);
    const result = await write({ path: temporary, name });
    if (existing) await chmod(temporary, existing.mode).catch(() => {});
    await rename(temporary, real).catch(named);
    return result;
  } finally {
    await rm(temporary, { force: true }).catch(() => {});
  }
}

export async function isSameFile(first: string, second: string): Promise<boolean> {
  const [a, b] = await Promise.all([first, second].map((path) => stat(path, { bigint: true }).catch(() => undefined)));
  return a !== undefined && b !== undefined && a.dev === b.dev && a.ino === b.ino;
}
