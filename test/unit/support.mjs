// Runs the engine's jobs in this process, on tables held in memory.
import assert from 'node:assert/strict';
import { mkdtempSync, readFileSync, rmSync } from 'node:fs';
import { createRequire } from 'node:module';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import fc from 'fast-check';
import { ROOT } from '../../scripts/tools.mjs';
import { parseModel } from '../../src/bayes/model-file.ts';
import { seededRandom } from '../../src/bayes/random.ts';
import { createJobs } from '../../src/engine/jobs.ts';

// The source loads as CommonJS, so an import would give a second copy of `Problem`.
const { attempt, unwrap } = createRequire(import.meta.url)('../../src/engine/problem.ts');

fc.configureGlobal({ seed: 20270104 });

export const WORKER = join(ROOT, 'dist', 'worker.js');
export const fixture = (...path) => readFileSync(join(ROOT, 'test', 'fixtures', ...path));
export const sample = (name) => readFileSync(join(ROOT, 'media', 'samples', `${name}.csv`), 'utf8');

const scratch = mkdtempSync(join(tmpdir(), 'naive-bayes-'));
process.on('exit', () => rmSync(scratch, { recursive: true, force: true }));
export const freshFolder = () => mkdtempSync(join(scratch, 'test-'));

/** Bytes that threads can share. */
export function inputOf(content, name = 'data.csv') {
  const source = Buffer.from(content);
  const bytes = new Uint8Array(new SharedArrayBuffer(source.length));
  bytes.set(source);
  return { name, bytes };
}

export const dataOf = (content, choices = {}, name = undefined) => ({ input: inputOf(content, name), choices });

/** Returns the job's result, and the bytes that it sent as output. */
export async function run(name, request, crew = {}) {
  const chunks = [];
  const jobs = createJobs({ ...crew, output: async (bytes) => void chunks.push(Buffer.from(bytes)) });
  const result = unwrap(await attempt(() => jobs[name](request)));
  return { result, output: Buffer.concat(chunks), jobs };
}

/** The model that a job writes, with its file as `text` and as `input`. */
async function written(name, request, crew) {
  const path = join(scratch, 'model');
  await run(name, { ...request, destination: { path, name: 'model' } }, crew);
  const text = readFileSync(path, 'utf8');
  return { ...parseModel(text), text, input: inputOf(text, 'data.bayes.json') };
}

const fileOf = (content, at, choices) => ({ data: dataOf(content, choices, at > 0 ? `data${at + 1}.csv` : undefined) });

/** `content` is a table, or a list of them. */
export const train = (content, { target, choices, crew, ...options } = {}) =>
  written('train', { files: [content].flat().map((one, at) => fileOf(one, at, choices)), target, options }, crew);

export const update = (model, content) =>
  written('update', { model: model.input, ...fileOf(content, model.sources.length), earlierPaths: [] });

/** The rows that `--json` prints. */
export async function predict(model, content, { choices, crew, ...format } = {}) {
  const request = { model: model.input, data: dataOf(content, choices), json: true, ...format };
  const { output } = await run('predict', request, crew);
  return output.toString().trimEnd().split('\n').map(JSON.parse);
}

export const predictTable = async (model, content, { choices, crew, ...format } = {}) =>
  (await run('predict', { model: model.input, data: dataOf(content, choices), ...format }, crew)).output;

export const evaluate = async (model, content) =>
  (await run('evaluate', { model: model.input, data: dataOf(content) })).result;

export const probabilitiesOf = (rows) => rows.map(({ probabilities }) => Object.values(probabilities));
export const notesOf = ({ notes }) => notes.map(({ text }) => text).join('\n');
export const columnOf = ({ columns }, name) => columns.find((column) => column.name === name);

/** Lines written on one line, with ` / ` between them. */
export const lines = (text) => `${text.split(' / ').join('\n')}\n`;

export function assertClose(actual, expected, tolerance = 1e-9) {
  const [got, wanted] = [actual, expected].map((values) => [values].flat(Infinity));
  assert.ok(wanted.length > 0);
  assert.equal(got.length, wanted.length);
  got.forEach((value, at) => assert.ok(Math.abs(value - wanted[at]) <= tolerance, `${value} is not ${wanted[at]}`));
}

/** A seeded table. `rowOf` gets a class from 0, a source of random numbers and the row's number. */
export function generated(header, rows, rowOf, { classes = 2, seed = 1 } = {}) {
  const random = seededRandom(seed);
  const body = Array.from({ length: rows }, (_, row) => rowOf(Math.floor(random() * classes), random, row).join());
  return `${[header, ...body].join('\n')}\n`;
}

export const normal = (random) => Math.sqrt(-2 * Math.log(1 - random())) * Math.cos(2 * Math.PI * random());

/** Numbers, categories and quoted texts with line breaks, in three classes. */
export const mixedTable = (rows, seed = 1) =>
  generated(
    'size,count,colour,remark,label',
    rows,
    (label, random) => {
      const pick = (items) => items[(Math.floor(random() ** 2 * items.length) + label) % items.length];
      const word = () => pick(['wet', 'dry', '猫', 'café', 'tall', 'old', 'slow', 'loud', '""odd""']);
      return [
        random() < 0.1 ? '' : (label + normal(random)).toFixed(3),
        Math.floor(random() * (2 + label)),
        random() < 0.1 ? '?' : pick(['red', 'green', '青', '"blue, dark"']),
        `"${word()} ${word()},${random() < 0.3 ? '\n' : ' '}${word()} ${word()} ${word()}"`,
        ['ant', 'bee', 'fly'][label],
      ];
    },
    { classes: 3, seed },
  );
