// The command line has no command for comparing variants, so this asks the built engine as the editor does.
import { join } from 'node:path';
import { ROOT } from '../scripts/tools.mjs';
import { Engine } from '../src/engine/client.ts';

const [model, data] = process.argv.slice(2).map((path) => ({ name: path, path }));
const engine = new Engine(join(ROOT, 'dist', 'worker.js'));
console.log(JSON.stringify(await engine.run('compare', { model, files: [{ data: { input: data, choices: {} } }] })));
await engine.stop();
