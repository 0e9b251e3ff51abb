import { spawn, spawnSync } from 'node:child_process';
import { existsSync, rmSync, writeFileSync } from 'node:fs';
import { delimiter, join, resolve } from 'node:path';
import { createInterface } from 'node:readline';
import { fileURLToPath } from 'node:url';

export const ROOT = fileURLToPath(new URL('..', import.meta.url));
export const CACHE = join(ROOT, '.cache');
export const VSIX = join(ROOT, 'naive-bayes.vsix');
export const CLI = join(ROOT, 'dist', 'cli.js');

function findIn(folders, name) {
  const files = process.platform === 'win32' ? [`${name}.exe`, `${name}.cmd`] : [name];
  return folders.flatMap((folder) => files.map((file) => join(folder, file))).find(existsSync);
}

export const onPath = (name) => findIn((process.env.PATH ?? '').split(delimiter), name);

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
  const folder = resolve(CACHE, name);
  const marker = join(folder, `with-${packages.join('-').replace(/[^\w-]/g, '_')}`);
  if (existsSync(marker)) return folder;
  const installer = ['micromamba', 'mamba', 'conda'].map(onPath).find(Boolean);
  if (!installer) throw new Error(`install micromamba or conda, to fetch ${packages.join(', ')} from conda-forge`);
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

const programIn = (folder, name) => findIn([join(folder, 'bin'), join(folder, 'Library', 'bin'), folder], name);

/** A program on the PATH, or else from a conda-forge environment. */
export const condaProgram = (name, environment, packages) =>
  onPath(name) ?? programIn(condaEnvironment(environment, packages), name);

/** Starts a script that prints a greeting, and then answers each line of JSON with another. */
export async function startPython(environment, script, env) {
  const child = spawn(programIn(environment, 'python'), [script], { env, stdio: ['pipe', 'pipe', 'inherit'] });
  const lines = createInterface(child.stdout)[Symbol.asyncIterator]();
  async function next() {
    const { value, done } = await lines.next();
    if (done) throw new Error(`${script} ended early.`);
    return JSON.parse(value);
  }
  return {
    greeting: await next(),
    run(job) {
      child.stdin.write(`${JSON.stringify(job)}\n`);
      return next();
    },
    stop: () => child.stdin.end(),
  };
}
