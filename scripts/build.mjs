import { rm, writeFile } from 'node:fs/promises';
import { build } from 'esbuild';
import { noticesFor } from './notices.mjs';

const isDebug = process.argv.includes('--debug');
const shared = {
  bundle: true,
  outdir: 'dist',
  minify: !isDebug,
  sourcemap: isDebug,
  metafile: true,
  logLevel: 'warning',
};
const node = { ...shared, platform: 'node', target: 'node20' };

await rm('dist', { recursive: true, force: true });
const bundles = await Promise.all([
  build({ ...node, entryPoints: { worker: 'src/engine/worker.ts' } }),
  build({ ...node, entryPoints: { extension: 'src/editor/extension.ts' }, external: ['vscode'] }),
  build({ ...node, entryPoints: { cli: 'src/cli/main.ts' }, banner: { js: '#!/usr/bin/env node' } }),
  build({ ...shared, entryPoints: { page: 'src/webview/main.tsx' }, target: 'chrome130' }),
]);
await writeFile('dist/THIRD-PARTY-NOTICES.txt', noticesFor(bundles));

const { outputFiles } = await build({
  entryPoints: ['src/bayes/json-schema.ts'],
  bundle: true,
  format: 'esm',
  write: false,
});
const { jsonSchema } = await import(`data:text/javascript,${encodeURIComponent(outputFiles[0].text)}`);
await writeFile('dist/model.schema.json', JSON.stringify(jsonSchema, undefined, 2));
