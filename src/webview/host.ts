import { createBirpc } from 'birpc';
import type { HostCalls, HostFunctions, PageFunctions } from '../editor/protocol';

declare function acquireVsCodeApi(): { postMessage(message: unknown): void };

const vscode = acquireVsCodeApi();

/** The app fills these in. */
export const page: PageFunctions = { async refresh() {}, reveal() {} };

const calls = createBirpc<HostCalls, PageFunctions>(page, {
  post: (message) => vscode.postMessage(message),
  on: (listener) => window.addEventListener('message', ({ data }) => listener(data)),
  timeout: -1,
});

/** Calls the extension. A problem there is thrown here, with a message that is ready to show. */
export async function ask<Name extends keyof HostFunctions>(
  name: Name,
  ...parameters: Parameters<HostFunctions[Name]>
): Promise<Awaited<ReturnType<HostFunctions[Name]>>> {
  const outcome = await (calls[name] as unknown as (...given: unknown[]) => ReturnType<HostCalls[Name]>)(...parameters);
  if (!('problem' in outcome)) return outcome.value as never;
  const { file, line, cause } = outcome.problem;
  throw new Error(file ? `${file}${line ? `, line ${line}` : ''}: ${cause}` : cause);
}
