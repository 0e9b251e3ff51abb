import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { mkdirSync, mkdtempSync, realpathSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { basename, join } from 'node:path';
import { resolveCliPathFromVSCodeExecutablePath } from '@vscode/test-electron';
import { createVSIX } from '@vscode/vsce';
import { _electron as electron, chromium } from 'playwright-core';
import { run, VSIX } from '../../../scripts/tools.mjs';
import { obtainEditor } from './obtain.mjs';
import { User } from './user.mjs';

const VIEWPORT = { width: 1440, height: 900 };

const SETTINGS = {
  // Nobody grants trust, so everything runs in Restricted Mode.
  'security.workspace.trust.startupPrompt': 'never',
  'security.workspace.trust.banner': 'never',
  'security.workspace.trust.untrustedFiles': 'open',
  'window.dialogStyle': 'custom',
  'window.menuStyle': 'custom',
  'window.titleBarStyle': 'custom',
  'files.simpleDialog.enable': true,
  'files.autoSave': 'off',
  'files.hotExit': 'off',
  'workbench.startupEditor': 'none',
  'workbench.tips.enabled': false,
  'workbench.colorTheme': 'Default Dark Modern',
  'workbench.secondarySideBar.defaultVisibility': 'hidden',
  'workbench.welcomePage.walkthroughs.openOnInstall': false,
  'editor.minimap.enabled': false,
  'editor.quickSuggestions': { other: 'off' },
  'chat.disableAIFeatures': true,
  'extensions.ignoreRecommendations': true,
  'telemetry.telemetryLevel': 'off',
};

async function launchDesktop(editor, folders, workspace, extensions) {
  run(resolveCliPathFromVSCodeExecutablePath(editor.desktop), [...folders, ...extensions], { stdio: 'pipe' });
  const application = await electron.launch({
    executablePath: editor.desktop,
    args: [...folders, '--no-sandbox', workspace],
  });
  const page = await application.firstWindow();
  await page.setViewportSize(VIEWPORT);
  return { page, stop: () => application.close() };
}

async function launchInBrowser(editor, folders, workspace, extensions, { home, scale }) {
  const common = [editor.entry, '--config', join(home, 'config.yaml'), ...folders];
  const env = { ...process.env, EXTENSIONS_GALLERY: '{}', XDG_DATA_HOME: home };
  run(editor.node, [...common, ...extensions], { env, stdio: 'pipe' });
  const flags = ['--auth', 'none', '--bind-addr', '127.0.0.1:0', '--disable-telemetry', '--disable-update-check'];
  const server = spawn(editor.node, [...common, ...flags], {
    env,
    detached: true,
    stdio: ['ignore', 'pipe', 'ignore'],
  });
  const stopServer = () =>
    server.exitCode === null && server.signalCode === null && process.kill(-server.pid, 'SIGKILL');
  process.once('exit', stopServer);
  const address = await new Promise((resolve, reject) => {
    server.once('exit', () => reject(new Error('code-server ended before it was ready.')));
    server.stdout.on(
      'data',
      (text) => /listening on (http\S+)/.test(text) && resolve(/listening on (http\S+)/.exec(text)[1]),
    );
  });
  const browser = await chromium.launch({ executablePath: editor.chromium, args: ['--disable-quic'] });
  const page = await browser.newPage({
    viewport: VIEWPORT,
    deviceScaleFactor: scale,
    permissions: ['clipboard-read', 'clipboard-write'],
  });
  // The workbench asks the internet for a few things that no test needs.
  await page.route(
    (url) => /^https?:/.test(url.protocol) && url.hostname !== '127.0.0.1' && !url.hostname.includes('vscode-resource'),
    (route) => route.abort(),
  );
  await page.goto(`${address}?folder=${encodeURIComponent(workspace)}`);
  return {
    page,
    async stop() {
      await browser.close();
      if (stopServer()) await once(server, 'exit');
      process.off('exit', stopServer);
    },
  };
}

/**
 * Installs the packaged extension in a fresh VS Code, and opens a folder with the given files.
 * `helpers` are the folders of other extensions to install.
 */
export async function launch(files, { settings = {}, scale = 1, helpers = [] } = {}) {
  const editor = await obtainEditor();
  const home = realpathSync(mkdtempSync(join(tmpdir(), 'naive-bayes-')));
  const workspace = join(home, 'data');
  mkdirSync(workspace);
  for (const [name, content] of Object.entries(files)) writeFileSync(join(workspace, name), content);
  mkdirSync(join(home, 'user', 'User'), { recursive: true });
  writeFileSync(join(home, 'user', 'User', 'settings.json'), JSON.stringify({ ...SETTINGS, ...settings }));

  const folders = ['--user-data-dir', join(home, 'user'), '--extensions-dir', join(home, 'extensions')];
  const extensions = ['--install-extension', VSIX];
  for (const cwd of helpers) {
    const packagePath = join(home, `${basename(cwd)}.vsix`);
    await createVSIX({ cwd, packagePath, dependencies: false, skipLicense: true, allowMissingRepository: true });
    extensions.push('--install-extension', packagePath);
  }
  const { page, stop } = await (editor.desktop ? launchDesktop : launchInBrowser)(
    editor,
    folders,
    workspace,
    extensions,
    { home, scale },
  );
  page.setDefaultTimeout(30_000);
  const user = new User(page, workspace, async () => {
    await stop();
    rmSync(home, { recursive: true, force: true, maxRetries: 5 });
  });
  // The extension's icon appears once the extension host knows of it.
  await page.getByRole('tab', { name: 'Naive Bayes' }).waitFor({ timeout: 90_000 });
  return user;
}
