import { Worker } from 'node:worker_threads';
import { type BirpcReturn, createBirpc } from 'birpc';
import { Cancelled, Problem } from './problem';
import { transferables } from './transfer';

/** A worker that reaches this limit ends alone; without one it could take the whole process with it. */
const HEAP_MEGABYTES = 1536;
/** Buffers are freed only when the young objects are collected, so that must happen often. */
const YOUNG_MEGABYTES = 12;

function deathOf(error?: Error & { code?: string }): Problem {
  const cause =
    error?.code === 'ERR_WORKER_OUT_OF_MEMORY'
      ? 'The engine ran out of memory. Ignore the columns with the most distinct values, and try again.'
      : `The engine stopped unexpectedly${error ? ` (${error.message})` : ''}. Nothing was changed; try again.`;
  return new Problem({ cause });
}

/** A worker thread whose functions can be called. Every call ends, also when the thread dies or is stopped. */
export class Thread<Remote extends object, Local extends object = object> {
  private readonly worker: Worker;
  private readonly remote: BirpcReturn<Remote, Local>;
  private ending?: Error;

  constructor(path: string, local: Local) {
    this.worker = new Worker(path, {
      resourceLimits: { maxOldGenerationSizeMb: HEAP_MEGABYTES, maxYoungGenerationSizeMb: YOUNG_MEGABYTES },
    });
    this.remote = createBirpc<Remote, Local>(local, {
      post: (message) =>
        this.worker.postMessage(
          message,
          transferables(message, (part) => part),
        ),
      on: (listener) => this.worker.on('message', listener),
      timeout: -1,
    });
    this.worker.on('error', (error) => this.end(deathOf(error)));
    this.worker.on('exit', () => this.end(deathOf()));
  }

  get isAlive(): boolean {
    return !this.ending;
  }

  async call<T>(use: (remote: BirpcReturn<Remote, Local>) => Promise<T>): Promise<T> {
    try {
      return await use(this.remote);
    } catch (error) {
      throw this.ending ?? error;
    }
  }

  /** Resolves once the thread has let go of its files. */
  async stop(): Promise<void> {
    this.end(new Cancelled());
    await this.worker.terminate();
  }

  private end(reason: Error): void {
    this.ending ??= reason;
    this.remote.$close();
  }
}
