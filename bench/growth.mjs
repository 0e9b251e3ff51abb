// How time and memory grow with the data.
import { rmSync } from 'node:fs';
import { join } from 'node:path';
import { median, peakMegabytes, startTable, timeCommand } from './measure.mjs';
import { CELLS, FOLDER, MIXED, NUMBERS, repeated, write } from './tables.mjs';

const MODEL = join(FOLDER, 'growth.bayes.json');
const OUTPUT = join(FOLDER, 'growth.out');
const JOBS = {
  'Mixed training': (path) => ['train', path, '--variant', 'mixed', '--folds', '0', '--out', MODEL],
  'Default training': (path) => ['train', path, '--out', MODEL],
  Prediction: (path) => ['predict', MODEL, path, '--out', OUTPUT],
};
const LONG = [1_000_000, 10_000_000].map((rows) => ({ ...MIXED, rows }));
const WIDE = [100, 1000].map((width) => ({ ...NUMBERS, rows: 50_000, columns: repeated(width, CELLS.number()) }));

function measure(tables, take) {
  const byTable = tables.map(write).map((path) => Object.values(JOBS).map((command) => take(command(path))));
  rmSync(OUTPUT, { force: true });
  return Object.keys(JOBS).map((job, at) => [job, byTable[0][at], byTable[1][at]]);
}

export function scaling() {
  const print = startTable('Ten times the size', 'Job', 'Grown', 'Before', 'After', 'Factor');
  const seconds = (command) => median([1, 2, 3].map(() => timeCommand(...command).seconds));
  for (const [grown, tables] of [
    ['1M to 10M rows', LONG],
    ['100 to 1,000 columns', WIDE],
  ]) {
    for (const [job, small, large] of measure(tables, seconds)) {
      print(job, grown, `${small.toFixed(2)} s`, `${large.toFixed(2)} s`, (large / small).toFixed(1));
    }
  }
}

export function memory() {
  const print = startTable('Peak memory, a dozen columns', 'Job', '1M rows', '10M rows');
  for (const [job, ...peaks] of measure(LONG, (command) => peakMegabytes(...command))) {
    print(job, ...peaks.map((peak) => `${Math.round(peak)} MB`));
  }
}
