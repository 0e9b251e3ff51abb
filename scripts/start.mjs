// Trains on a copy of the bundled sample, then opens it in VS Code with the extension loaded.
import { cpSync } from 'node:fs';
import { join } from 'node:path';
import { CACHE, CLI, onPath, ROOT, run, VSIX } from './tools.mjs';

const folder = join(CACHE, 'samples');
cpSync(join(ROOT, 'media', 'samples'), folder, { recursive: true, force: false });
// The model goes outside the folder, so that training in the editor has nothing to replace.
run(process.execPath, [CLI, 'train', 'penguins.csv', '--out', join('..', 'penguins.bayes.json')], { cwd: folder });

const editor = ['code', 'code-insiders', 'codium'].map(onPath).find(Boolean);
if (editor) {
  run(editor, [`--extensionDevelopmentPath=${ROOT}`, folder, join(folder, 'penguins.csv')]);
  console.log('\nThe sample is open in VS Code. Press F1 and run "Train Naive Bayes".');
} else {
  run(process.execPath, [process.env.npm_execpath, 'run', '--silent', 'package'], { stdio: 'pipe' });
  console.log(
    `\nVS Code's "code" command is not on the PATH. To use the extension, run "Extensions: Install from VSIX..."`,
  );
  console.log(`in VS Code, choose ${VSIX}, and open ${join(folder, 'penguins.csv')}.`);
}
