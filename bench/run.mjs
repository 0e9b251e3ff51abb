// npm run bench [-- PART [JOB]]. PART is one of those below; JOB is part of a race's name, or a table for the editor.
import { availableParallelism, cpus } from 'node:os';
import { editor } from './editor.mjs';
import { memory, scaling } from './growth.mjs';
import { MAIN_JOBS, OTHER_SHAPES, race } from './races.mjs';

const [wanted, job = ''] = process.argv.slice(2);
const named = (jobs) => jobs.filter(([name]) => name.includes(job));
const PARTS = {
  main: () => race('Main jobs', named(MAIN_JOBS)),
  shapes: () => race('Other shapes', named(OTHER_SHAPES)),
  scaling,
  memory,
  editor: () => editor(job),
};

if (wanted && !Object.hasOwn(PARTS, wanted)) throw new Error(`The parts are ${Object.keys(PARTS).join(', ')}.`);
console.log(`${cpus()[0].model}, ${availableParallelism()} cores, Node ${process.versions.node}`);
for (const part of wanted ? [wanted] : Object.keys(PARTS)) await PARTS[part]();
