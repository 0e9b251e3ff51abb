import { spawnSync } from 'node:child_process';
import { existsSync, rmSync, writeFileSync } from 'node:fs';
import { delimiter, join } from 'node:path';
import { fileURLToPath } from 'node:url';

export const ROOT = fileURLToPath(new URL('..', import.meta.url));
export const CACHE = join(ROOT, '.cache');
export const VSIX = join(ROOT, 'naive-bayes.vsix');
export const CLI = join(ROOT, 'dist', 'cli.js');

export function onPath(name) {
  const files = process.platform === 'win32' ? [`${name}.exe`, `${name}.cmd`] : [name];
  const folders = (process.env.PATH ?? '').split(delimiter);
  return folders.flatMap((folder) => files.map((file) => join(folder, file))).find(existsSync);
}

/** Runs a program to its end. Windows runs a .cmd file only through its shell. */
export function run(program, parameters, options = {}) {
  const shell = program.endsWith('.cmd');
  const quote = (text) => (shell ? `"${text}"` : text);
  const result = spawnSync(quote(program), parameters.map(quote), { stdio: 'inherit', cwd: ROOT, shell, ...options });
  if (result.status !== 0)
    throw new Error(`${program} failed: ${result.error?.message ?? result.stderr ?? `status ${result.status}`}`);
  return result;
}

/** The folder of a conda-forge environment with these packages, which is made if need be. */
export function condaEnvironment(name, packages) {
  const folder = join(CACHE, name);
  const marker = join(folder, `with-${packages.join('-').replace(/[^\w-]/g, '_')}`);
  if (existsSync(marker)) return folder;
  const installer = ['micromamba', 'mamba', 'conda'].map(onPath).find(Boolean);
  if (!installer) throw new Error(`install micromamba, which fetches ${packages.join(', ')} from conda-forge`);
  console.log(`Installing ${packages.join(', ')} from conda-forge…`);
  rmSync(folder, { recursive: true, force: true });
  run(installer, [
    'create',
    '--yes',
    '--quiet',
    '--prefix',
    folder,
    '--override-channels',
    '-c',
    'conda-forge',
    ...packages,
  ]);
  writeFileSync(marker, '');
  return folder;
}

export const pythonIn = (folder) =>
  process.platform === 'win32' ? join(folder, 'python.exe') : join(folder, 'bin', 'python');
