// Installs the dependencies unless they are already those of the lock file.
import { statSync } from 'node:fs';
import { join } from 'node:path';
import { ROOT, run } from './tools.mjs';

const changed = (...path) => statSync(join(ROOT, ...path), { throwIfNoEntry: false })?.mtimeMs ?? 0;

if (changed('node_modules', '.package-lock.json') < changed('package-lock.json')) {
  run(process.execPath, [process.env.npm_execpath, 'ci', '--include=dev', '--ignore-scripts']);
}
