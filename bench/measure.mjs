import { join } from 'node:path';
import { CLI, condaEnvironment, ROOT, run, startPython } from '../scripts/tools.mjs';

export const median = (values) => [...values].sort((a, b) => a - b)[values.length >> 1];

/** Runs a script in a process of its own, and times all of that process. */
export function timeNode(parameters) {
  const start = performance.now();
  // With extra certificates named, Node parses all of its own before it runs anything.
  const env = { ...process.env, NODE_EXTRA_CA_CERTS: undefined };
  const { stdout, stderr } = run(process.execPath, parameters, {
    env,
    stdio: 'pipe',
    encoding: 'utf8',
    maxBuffer: 2 ** 30,
  });
  return { seconds: (performance.now() - start) / 1000, stdout, stderr };
}

export const timeCommand = (...parameters) => timeNode([CLI, ...parameters]);

/** The command's peak resident memory, all threads included. */
export function peakMegabytes(...parameters) {
  const report = 'data:text/javascript,process.on("exit",()=>console.error("peak",process.resourceUsage().maxRSS))';
  const { stderr } = timeNode(['--import', report, CLI, ...parameters]);
  return Math.max(...[...stderr.matchAll(/^peak (\d+)$/gm)].map(([, kilobytes]) => kilobytes / 1024));
}

/** A Python process that has imported its libraries and waits for jobs. */
export function startPeer() {
  // Settings that pin OpenBLAS to an older processor would hold the peer back.
  const env = Object.fromEntries(Object.entries(process.env).filter(([name]) => !name.startsWith('OPENBLAS_')));
  return startPython(
    condaEnvironment('peer', ['python', 'polars', 'scikit-learn', 'pyicu']),
    join(ROOT, 'bench', 'peer.py'),
    env,
  );
}

/** Prints a Markdown table row by row, as the figures arrive. */
export function startTable(title, ...head) {
  const print = (...cells) => console.log(`| ${cells.join(' | ')} |`);
  console.log(`\n## ${title}\n`);
  print(...head);
  print(...head.map(() => '---'));
  return print;
}
