import { createBirpc } from 'birpc';
import { env, Uri, type WebviewPanel, window, workspace } from 'vscode';
import type { Engine } from '../engine/client';
import { attempt, Cancelled } from '../engine/problem';
import { ENCODINGS } from './encodings';
import { ask } from './engines';
import { columnShowing, goToLine } from './problems';
import type { HostCalls, HostFunctions, PageFunctions } from './protocol';

const CHEAP_TO_OPEN_BYTES = 50 * 2 ** 20;

/** What differs between the report and the predictions panel. */
export interface PageHost extends Pick<HostFunctions, 'load' | 'changedSources' | 'list' | 'redo' | 'compare' | 'act'> {
  /** The engine that has listed the rows. */
  rows(): Promise<Engine>;
  dataUri(source: number): Promise<Uri>;
}

function html({ webview }: WebviewPanel, folder: Uri): string {
  const address = (name: string): string => webview.asWebviewUri(Uri.joinPath(folder, name)).toString();
  const source = webview.cspSource;
  return `<!doctype html>
<html lang="en">
  <head>
    <meta charset="utf-8" />
    <meta http-equiv="Content-Security-Policy" content="default-src 'none'; style-src ${source}; script-src ${source}; base-uri 'none'; form-action 'none'" />
    <meta name="viewport" content="width=device-width, initial-scale=1" />
    <link rel="stylesheet" href="${address('page.css')}" />
    <script defer src="${address('page.js')}"></script>
  </head>
  <body></body>
</html>`;
}

/** Loads the page into a panel and answers its calls. Returns the page's own functions. */
export function connectPage(panel: WebviewPanel, host: PageHost): PageFunctions {
  const functions: HostFunctions = {
    load: () => host.load(),
    changedSources: () => host.changedSources(),
    list: (source) => host.list(source),
    compare: () => host.compare(),
    act: (action) => host.act(action),
    redo: (change) =>
      host.redo(change).catch((error) => {
        if (!(error instanceof Cancelled)) throw error;
      }),
    page: async (from, count) => (await host.rows()).run('page', { from, count }),
    rowAt: async (line) => (await host.rows()).run('rowAt', { line }),
    encodings: async () => ENCODINGS,
    async goToLine({ source, line }, ifCheap) {
      const data = await host.dataUri(source);
      const shownIn = columnShowing(data);
      // A click that also selects a row must not hide the page behind the data.
      if (ifCheap && shownIn === panel.viewColumn) return;
      if (ifCheap && !shownIn && (await workspace.fs.stat(data)).size > CHEAP_TO_OPEN_BYTES) return;
      await goToLine(data, line, panel.viewColumn);
    },
    async copyTable(rows, as) {
      await env.clipboard.writeText(await ask((engine) => engine.run('formatTable', { rows, as })));
      window.setStatusBarMessage('Table copied', 3000);
    },
  };
  const calls = Object.entries(functions).map(([name, call]: [string, (...parameters: unknown[]) => unknown]) => [
    name,
    (...parameters: unknown[]) => attempt(() => call(...parameters)),
  ]);

  const { webview } = panel;
  const folder = Uri.file(__dirname);
  let isOpen = true;
  panel.onDidDispose(() => (isOpen = false));
  const page = createBirpc<PageFunctions, HostCalls>(Object.fromEntries(calls), {
    post: (message) => isOpen && webview.postMessage(message),
    on: (listener) => webview.onDidReceiveMessage(listener),
    eventNames: ['reveal'],
    timeout: -1,
  });
  webview.options = { enableScripts: true, enableForms: false, localResourceRoots: [folder] };
  webview.html = html(panel, folder);
  return page;
}
