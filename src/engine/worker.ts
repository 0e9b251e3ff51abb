import { parentPort } from 'node:worker_threads';
import { createBirpc } from 'birpc';
import type { Listener, WorkerFunctions } from './client';
import { createHelper } from './helper';
import { createJobs } from './jobs';
import { attempt } from './problem';

/** One script serves as a job's main thread and as its helpers. */
const functions: WorkerFunctions = {
  ...createHelper(),
  run(name, request) {
    const job = jobs[name] as (request: unknown) => never;
    return attempt(() => job(request));
  },
};

/** The memory of a message's output bytes, which is handed over and not copied. No sender uses them again. */
function outputIn(value: unknown, depth = 4): ArrayBuffer[] {
  if (value instanceof Uint8Array) return value.length > Buffer.poolSize ? [value.buffer as ArrayBuffer] : [];
  const isSmall = typeof value === 'object' && value && !ArrayBuffer.isView(value) && !((value as []).length > 1);
  return isSmall && depth > 0 ? Object.values(value).flatMap((part) => outputIn(part, depth - 1)) : [];
}

const client = createBirpc<Required<Listener>, WorkerFunctions>(functions, {
  post: (message) => parentPort!.postMessage(message, outputIn(message)),
  on: (listener) => parentPort!.on('message', listener),
  eventNames: ['progress'],
  timeout: -1,
});

const jobs = createJobs({
  workerPath: __filename,
  progress: (progress) => void client.progress(progress),
  output: (bytes) => client.output(bytes),
});
