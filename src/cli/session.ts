import { constants } from 'node:os';
import { join } from 'node:path';
import { Engine } from '../engine/client';
import { Cancelled, problemOf } from '../engine/problem';
import { printable } from './text';

const QUIET_MILLISECONDS = 300;
const REMEDIES = {
  encoding: 'Name it with --encoding, such as --encoding shift_jis or --encoding windows-1252.',
  delimiter: 'If it should have more, name its separator with --delimiter.',
  retrain: 'Retrain on all the files together, with: naive-bayes train FILE FILE...',
  skipBadRows: 'To skip such rows, add --skip-bad-rows.',
};

/** Prints an error as a plain message, and sets the exit status. */
export function explain(error: unknown): void {
  if (error instanceof Cancelled) return;
  const { message, data } = problemOf(error);
  process.stderr.write(`${printable(message)}${data.remedy ? ` ${REMEDIES[data.remedy]}` : ''}\n`);
  process.exitCode = 1;
}

/** It starts up while the arguments are read. */
export const engine = new Engine(join(__dirname, 'worker.js'));

process.stdout.on('error', (error: NodeJS.ErrnoException) => {
  // A reader such as `head` has seen enough.
  if (error.code !== 'EPIPE') explain(problemOf(error, 'standard output'));
  void engine.stop();
});

/** Runs jobs with progress on a terminal. A signal cancels them, so that they clean up. */
export async function withEngine<T>(work: (engine: Engine) => Promise<T>): Promise<T> {
  for (const signal of ['SIGINT', 'SIGTERM', 'SIGHUP'] as const) {
    process.once(signal, () => {
      process.exitCode = 128 + constants.signals[signal];
      void engine.stop();
    });
  }
  let isProgressShown = false;
  const clearProgress = (): void => {
    if (isProgressShown) process.stderr.write('\r\x1b[K');
    isProgressShown = false;
  };
  engine.listener = {
    output(bytes) {
      if (process.stdout.isTTY) clearProgress();
      return new Promise((resolve) => process.stdout.write(bytes, () => resolve()));
    },
    progress({ stage, done }) {
      if (!process.stderr.isTTY || performance.now() < QUIET_MILLISECONDS) return;
      process.stderr.write(`\r\x1b[K${stage} ${Math.floor(done * 100)}%`);
      isProgressShown = true;
    },
  };
  try {
    return await work(engine);
  } finally {
    clearProgress();
  }
}
