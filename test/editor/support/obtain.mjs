import { spawnSync } from 'node:child_process';
import { join } from 'node:path';
import { downloadAndUnzipVSCode } from '@vscode/test-electron';
import { CACHE, condaEnvironment, onPath } from '../../../scripts/tools.mjs';

async function desktop() {
  if (process.platform === 'linux' && !process.env.DISPLAY && !process.env.WAYLAND_DISPLAY) {
    throw new Error('there is no display (try xvfb-run)');
  }
  return { desktop: await downloadAndUnzipVSCode({ cachePath: join(CACHE, 'vscode') }) };
}

function chromium() {
  const find = () =>
    process.env.CHROMIUM ?? ['chromium', 'chromium-browser', 'google-chrome'].map(onPath).find(Boolean);
  if (!find() && onPath('apt-get') && process.getuid?.() === 0) {
    for (const action of [['update'], ['install', '--yes', 'chromium']])
      spawnSync('apt-get', action, { stdio: 'inherit' });
  }
  if (!find()) throw new Error('Chromium is not on the PATH; install it, or set CHROMIUM to its path');
  return find();
}

function browser() {
  const folder = condaEnvironment('code-server', ['code-server']);
  return {
    chromium: chromium(),
    node: join(folder, 'bin', 'node'),
    entry: join(folder, 'share', 'code-server', 'out', 'node', 'entry.js'),
  };
}

let obtained;

/** A real VS Code: the desktop one where it can be downloaded and shown, else code-server in Chromium. */
export async function obtainEditor() {
  const failures = [];
  for (const [name, obtain] of [
    ['Desktop VS Code', desktop],
    ['code-server', browser],
  ]) {
    if (obtained) break;
    try {
      obtained = await obtain();
      console.log(`Using ${name}.${failures.map((failure) => ` ${failure}`).join('')}`);
    } catch (error) {
      failures.push(`${name} is not available: ${error.message}.`);
    }
  }
  if (!obtained) throw new Error(`The editor tests need a real VS Code.\n${failures.join('\n')}`);
  return obtained;
}
