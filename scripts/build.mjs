import { build } from 'esbuild';

const shared = { bundle: true, outdir: 'dist', minify: !process.argv.includes('--debug'), logLevel: 'warning' };
const node = { ...shared, platform: 'node', target: 'node20' };

await Promise.all([
  build({ ...node, entryPoints: { worker: 'src/engine/worker.ts' } }),
  build({ ...node, entryPoints: { cli: 'src/cli/main.ts' }, banner: { js: '#!/usr/bin/env node' } }),
]);
