import type { Progress } from './crew';
import type { Helper } from './helper';
import type { Jobs } from './jobs';
import { type Outcome, unwrap } from './problem';
import { Thread } from './thread';

export type JobName = keyof Jobs;
export type Request<Name extends JobName> = Parameters<Jobs[Name]>[0];
export type Result<Name extends JobName> = Awaited<ReturnType<Jobs[Name]>>;

export interface WorkerFunctions extends Helper {
  run<Name extends JobName>(name: Name, request: Request<Name>): Promise<Outcome<Result<Name>>>;
}

export interface Listener {
  progress?(progress: Progress): void;
  /** The job waits for the promise, so a slow reader slows it down and nothing piles up. */
  output?(bytes: Uint8Array): Promise<void>;
}

/** The engine, in a worker of its own. Every job ends in a result, a `Problem` or `Cancelled`. */
export class Engine {
  listener: Listener = {};
  private readonly thread: Thread<WorkerFunctions, Listener>;

  constructor(workerPath: string) {
    this.thread = new Thread<WorkerFunctions, Listener>(workerPath, {
      progress: (progress) => this.listener.progress?.(progress),
      output: async (bytes) => this.listener.output?.(bytes),
    });
  }

  get isAlive(): boolean {
    return this.thread.isAlive;
  }

  async run<Name extends JobName>(name: Name, request: Request<Name>): Promise<Result<Name>> {
    return unwrap(await this.thread.call((remote) => remote.run(name, request))) as Result<Name>;
  }

  /** Cancels whatever is running, and ends the worker. */
  stop(): Promise<void> {
    return this.thread.stop();
  }
}
