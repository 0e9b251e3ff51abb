import { join } from 'node:path';
import { ProgressLocation, window } from 'vscode';
import { Engine } from '../engine/client';

const QUIET_MILLISECONDS = 400;
const IDLE_MILLISECONDS = 60_000;

/** The caller stops it. */
export const startEngine = (): Engine => new Engine(join(__dirname, 'worker.js'));

let shared: Engine | undefined;
let users = 0;
let idleTimer: NodeJS.Timeout | undefined;

/** An engine for quick questions, kept warm while they keep coming. */
export async function ask<T>(question: (engine: Engine) => Promise<T>): Promise<T> {
  if (!shared?.isAlive) shared = startEngine();
  clearTimeout(idleTimer);
  users++;
  try {
    return await question(shared);
  } finally {
    if (--users === 0) idleTimer = setTimeout(stopSharedEngine, IDLE_MILLISECONDS);
  }
}

export function stopSharedEngine(): void {
  clearTimeout(idleTimer);
  void shared?.stop();
}

/** Once a job has run for a moment, shows its progress with a Cancel button, which stops the engine. */
export async function withProgress<T>(engine: Engine, title: string, job: Promise<T>): Promise<T> {
  const timer = setTimeout(() => {
    void window.withProgress(
      { location: ProgressLocation.Notification, title, cancellable: true },
      (progress, token) => {
        token.onCancellationRequested(() => engine.stop());
        let shown = 0;
        engine.listener.progress = ({ stage, done }) => {
          progress.report({ message: stage, increment: Math.max(0, done - shown) * 100 });
          shown = Math.max(shown, done);
        };
        return job.catch(() => {});
      },
    );
  }, QUIET_MILLISECONDS);
  try {
    return await job;
  } finally {
    clearTimeout(timer);
  }
}
