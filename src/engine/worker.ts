import { parentPort } from 'node:worker_threads';
import { createBirpc } from 'birpc';
import type { Listener, WorkerFunctions } from './client';
import { createHelper } from './helper';
import { createJobs } from './jobs';
import { attempt } from './problem';
import { transferables } from './transfer';

/** One script serves as a job's main thread and as its helpers. */
const functions: WorkerFunctions = {
  ...createHelper(),
  run(name, request) {
    const job = jobs[name] as (request: unknown) => never;
    return attempt(() => job(request));
  },
};

/** No sender uses its output bytes again. Small ones lie in a pool that Node shares out. */
const outputMemory = (part: unknown): unknown =>
  part instanceof Uint8Array && part.length > Buffer.poolSize && part.buffer;

const client = createBirpc<Required<Listener>, WorkerFunctions>(functions, {
  post: (message) => parentPort!.postMessage(message, transferables(message, outputMemory)),
  on: (listener) => parentPort!.on('message', listener),
  eventNames: ['progress'],
  timeout: -1,
});

const jobs = createJobs({
  workerPath: __filename,
  progress: (progress) => void client.progress(progress),
  output: (bytes) => client.output(bytes),
});
