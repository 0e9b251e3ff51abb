// The whole command-line process against the peer's time inside a running Python, in turns.
import assert from 'node:assert/strict';
import { createReadStream, rmSync, statSync } from 'node:fs';
import { join } from 'node:path';
import { createInterface } from 'node:readline';
import { setTimeout as sleep } from 'node:timers/promises';
import { ROOT } from '../scripts/tools.mjs';
import { median, startPeer, startTable, timeCommand, timeNode } from './measure.mjs';
import { CELLS, FOLDER, MIXED, NUMBERS, repeated, TEXTS, WORDS, write } from './tables.mjs';

const TURNS = 7;
const PROBE_ROWS = 200;
const MODEL = join(FOLDER, 'race.bayes.json');
const OUTPUT = join(FOLDER, 'race.out');

function assertClose(ours, theirs, tolerance) {
  const gaps = ours.flatMap((row, at) => row.map((value, label) => Math.abs(value - theirs[at][label])));
  assert.ok(gaps.length > 0 && gaps.every((gap) => gap <= tolerance), `The answers differ by ${Math.max(...gaps)}.`);
}

function training(variant, { peerVariant = variant, flags = [], reading, tolerance = 1e-6 } = {}) {
  return (path, table) => ({
    peer: { job: 'train', variant: peerVariant, reading },
    ours: () => timeCommand('train', path, '--variant', variant, '--folds', '0', '--out', MODEL, ...flags),
    check(_, { probabilities }) {
      const { stdout } = timeCommand('predict', MODEL, write({ ...table, rows: PROBE_ROWS }), '--json', ...flags);
      const rows = stdout
        .trim()
        .split('\n')
        .map((line) => JSON.parse(line));
      // The peer fills gaps where we leave them out, so only whole rows can agree.
      const whole = [...rows.keys()].filter((at) => !rows[at].notes.some((note) => note.startsWith('missing')));
      const ours = whole.map((at) => Object.values(rows[at].probabilities));
      assertClose(
        ours,
        whole.map((at) => probabilities[at]),
        tolerance,
      );
    },
  });
}

const trainGaussian = (path) => timeCommand('train', path, '--variant', 'gaussian', '--folds', '0', '--out', MODEL);

function predicting(path) {
  trainGaussian(path);
  return {
    peer: { job: 'predict', out: OUTPUT },
    ours: () => timeCommand('predict', MODEL, path, '--out', OUTPUT),
    async check(_, { probabilities }) {
      const rows = [];
      const input = createReadStream(OUTPUT);
      for await (const line of createInterface(input)) if (rows.push(line.split(',').slice(-6, -1)) > PROBE_ROWS) break;
      input.destroy();
      assertClose(rows.slice(1), probabilities, 2e-6);
    },
  };
}

function evaluating(path) {
  trainGaussian(path);
  return {
    peer: { job: 'evaluate' },
    ours: () => timeCommand('evaluate', MODEL, path, '--json'),
    check(stdout, theirs) {
      const ours = JSON.parse(stdout);
      assertClose([[ours.accuracy, ours.logLoss]], [[theirs.accuracy, theirs.logLoss]], 1e-6);
    },
  };
}

/** The folds differ, and ours are of a sample, so the figures agree only within sampling error. */
const assertAlike = (ours, theirs) =>
  assertClose([[ours.accuracy, ours.logLoss]], [[theirs.accuracy, theirs.logLoss]], 0.025);

const defaultTraining = (path) => ({
  peer: { job: 'crossValidate' },
  ours: () => timeCommand('train', path, '--out', MODEL, '--json'),
  check: (stdout, theirs) => assertAlike(JSON.parse(stdout).evaluation, theirs),
});

function comparing(path) {
  trainGaussian(path);
  return {
    peer: { job: 'compare' },
    ours: () => timeNode(['--import', 'tsx', join(ROOT, 'bench', 'compare.mjs'), MODEL, path]),
    check(stdout, theirs) {
      const results = new Map(JSON.parse(stdout).map((result) => [result.variant, result]));
      for (const [variant, scores] of Object.entries(theirs)) assertAlike(results.get(variant), scores);
    },
  };
}

const numbers = (name, changes, write) => ({
  name,
  rows: 1_000_000,
  columns: repeated(20, CELLS.number(write)),
  ...changes,
});

export const MAIN_JOBS = [
  ['Gaussian, 20 numbers', NUMBERS, training('gaussian')],
  ['Categorical, 20 columns of ten words', WORDS, training('categorical')],
  ['Bernoulli, 50 bits', { name: 'bits', rows: 2_000_000, columns: repeated(50, CELLS.bit) }, training('bernoulli')],
  ['Multinomial, 60 words from 50,000', TEXTS, training('multinomial')],
  ['Predict to a file, 20 numbers', NUMBERS, predicting],
  ['Default training with evaluation, 20 numbers', NUMBERS, defaultTraining],
];

export const OTHER_SHAPES = [
  ['Every cell quoted', numbers('quoted', { quote: '"' }), training('gaussian')],
  ['17-digit numbers', numbers('long', {}, (value) => value.toPrecision(17)), training('gaussian')],
  [
    'CRLF, semicolons, decimal commas',
    numbers('european', { delimiter: ';', lineEnd: '\r\n' }, (value) => value.toFixed(4).replace('.', ',')),
    training('gaussian', { reading: { separator: ';', decimal_comma: true } }),
  ],
  [
    'Shift_JIS categories',
    { name: 'shift-jis', rows: 1_000_000, columns: repeated(20, CELLS.japaneseCategory), encoding: 'shiftjis' },
    training('categorical', { flags: ['--encoding', 'shift_jis'], reading: { encoding: 'shift_jis' } }),
  ],
  ['5,000 columns', numbers('wide', { rows: 5000, columns: repeated(5000, CELLS.number()) }), training('gaussian')],
  ['200 classes', numbers('classes', { classes: 200 }), training('gaussian')],
  [
    '100,000 distinct categories',
    { name: 'codes', rows: 2_000_000, columns: [CELLS.code(100_000), ...repeated(9, CELLS.category(10))] },
    training('categorical'),
  ],
  [
    'Japanese text',
    { name: 'japanese', rows: 100_000, columns: [CELLS.japaneseText] },
    training('multinomial', { peerVariant: 'japanese' }),
  ],
  [
    'Quoted texts with line breaks',
    { name: 'paragraphs', rows: 200_000, columns: [CELLS.paragraphs], quote: '"' },
    training('multinomial'),
  ],
  ['Mixed table, a tenth missing', { ...MIXED, rows: 2_000_000 }, training('mixed', { tolerance: 0.1 })],
  ['Evaluation of a file', NUMBERS, evaluating],
  [
    'Comparison of variants',
    numbers('counts', { rows: 500_000 }, (value) => Math.abs(value / 4).toFixed(0)),
    comparing,
  ],
];

/** Neither side pays for deleting the other's output, or runs while the other is still freeing its memory. */
async function clearUp() {
  rmSync(OUTPUT, { force: true });
  await sleep(300);
}

export async function race(title, jobs) {
  const peer = await startPeer();
  const print = startTable(`${title} (${peer.greeting})`, 'Job', 'Rows', 'MB', 'Peer', 'Ours', 'Ratio');
  try {
    for (const [name, table, prepare] of jobs) {
      const path = write(table);
      const { peer: job, ours, check } = prepare(path, table);
      const turns = [];
      while (turns.length < TURNS) {
        await clearUp();
        const theirs = await peer.run({ ...job, path, probe: PROBE_ROWS });
        await clearUp();
        turns.push([theirs, ours()]);
      }
      await check(turns[0][1].stdout, turns[0][0].answer);
      const [slow, fast] = [0, 1].map((side) => median(turns.map((turn) => turn[side].seconds)));
      const size = Math.round(statSync(path).size / 1e6);
      print(
        name,
        table.rows.toLocaleString('en'),
        size,
        `${slow.toFixed(2)} s`,
        `${fast.toFixed(2)} s`,
        `${(slow / fast).toFixed(1)}x`,
      );
    }
  } finally {
    rmSync(OUTPUT, { force: true });
    peer.stop();
  }
}
