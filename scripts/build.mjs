import { rm } from 'node:fs/promises';
import { build } from 'esbuild';

const isDebug = process.argv.includes('--debug');
const shared = { bundle: true, outdir: 'dist', minify: !isDebug, sourcemap: isDebug, logLevel: 'warning' };
const node = { ...shared, platform: 'node', target: 'node20' };

await rm('dist', { recursive: true, force: true });
await Promise.all([
  build({ ...node, entryPoints: { worker: 'src/engine/worker.ts' } }),
  build({ ...node, entryPoints: { extension: 'src/editor/extension.ts' }, external: ['vscode'] }),
  build({ ...node, entryPoints: { cli: 'src/cli/main.ts' }, banner: { js: '#!/usr/bin/env node' } }),
  build({ ...shared, entryPoints: { page: 'src/webview/main.tsx' }, target: 'chrome130' }),
]);
