import {
  commands,
  type CustomDocument,
  type CustomReadonlyEditorProvider,
  Disposable,
  RelativePattern,
  type Uri,
  type WebviewPanel,
  window,
  workspace,
} from 'vscode';
import type { Engine } from '../engine/client';
import { ask, startEngine, withProgress } from './engines';
import { exportSql } from './export-sql';
import { type DataFile, dataOf, inputOf } from './inputs';
import { onModelsChanged, outlineOf, rememberModel } from './models';
import { connectPage, type PageHost } from './page';
import { predictWithModel } from './prediction';
import { reporting } from './problems';
import type { Action, Change, Comparison, Content, Listing, PageFunctions } from './protocol';
import { changedSources, findSource, findSources, onSourceChanged, trainingFiles } from './sources';
import { openReport, REPORT_VIEW, retrain } from './training';
import { update } from './updating';
import { beside, isSame, nameOf } from './uris';

const reports = new Set<Report>();
/** Columns to reveal in reports that have yet to load. */
const pendingReveals = new Map<string, string>();

/** The panel that a model file opens in. */
class Report implements PageHost {
  readonly page: PageFunctions;
  isLoaded = false;
  private stamp = '';
  private refreshed?: Promise<void>;
  private listed?: { engine: Engine; listing: Promise<Listing> };

  constructor(
    readonly model: Uri,
    panel: WebviewPanel,
  ) {
    this.page = connectPage(panel, this);
    const watcher = workspace.createFileSystemWatcher(new RelativePattern(beside(model, '.'), '*.json'));
    const events = [onModelsChanged, watcher.onDidChange, watcher.onDidCreate];
    const listeners = events.map((event) => event((uri) => uri && isSame(uri, model) && this.refreshIfChanged()));
    listeners.push(onSourceChanged((uri) => isSame(uri, model) && this.page.refresh()));
    reports.add(this);
    panel.onDidDispose(() => {
      Disposable.from(watcher, ...listeners).dispose();
      reports.delete(this);
      void this.listed?.engine.stop();
    });
  }

  async load(): Promise<Content> {
    this.stamp = await this.currentStamp();
    const model = await inputOf(this.model);
    const modelBytes = await ask((engine) => engine.run('modelBytes', { model }));
    const reveal = pendingReveals.get(this.model.toString());
    pendingReveals.delete(this.model.toString());
    this.isLoaded = true;
    return { modelName: nameOf(this.model), modelBytes, reveal };
  }

  async changedSources(): Promise<number[]> {
    return changedSources(this.model, (await outlineOf(this.model)).sources);
  }

  list(source: number): Promise<Listing> {
    void this.listed?.engine.stop();
    const engine = startEngine();
    const listing = this.sourceAt(source).then(async ({ uri, choices }) =>
      engine.run('list', { model: await inputOf(this.model), data: await dataOf(uri, choices) }),
    );
    this.listed = { engine, listing };
    return listing;
  }

  async rows(): Promise<Engine> {
    await (this.listed?.listing ?? this.list(0));
    return this.listed!.engine;
  }

  async dataUri(source: number): Promise<Uri> {
    return (await this.sourceAt(source)).uri;
  }

  async redo(change: Change): Promise<void> {
    await retrain(this.model, change);
    await this.refreshIfChanged();
  }

  async compare(): Promise<Comparison[]> {
    const { model } = this;
    const files = await findSources(model, (await outlineOf(model)).sources);
    const request = { model: await inputOf(model), files: await trainingFiles(model, files) };
    const engine = startEngine();
    return withProgress(engine, 'Comparing variants', engine.run('compare', request)).finally(() => engine.stop());
  }

  async act(action: Action): Promise<void> {
    const openText = (model: Uri): unknown => commands.executeCommand('vscode.openWith', model, 'default');
    await reporting({ predict: predictWithModel, update, exportSql, openText, openReport }[action])(this.model);
  }

  private async sourceAt(source: number): Promise<DataFile> {
    return findSource(this.model, (await outlineOf(this.model)).sources[source]);
  }

  private currentStamp(): Thenable<string> {
    return workspace.fs.stat(this.model).then(
      ({ mtime, size }) => `${mtime} ${size}`,
      () => this.stamp,
    );
  }

  /** One save arrives as several events. */
  private async refreshIfChanged(): Promise<void> {
    const stamp = await this.currentStamp();
    if (stamp !== this.stamp) this.refreshed = this.page.refresh();
    this.stamp = stamp;
    await this.refreshed;
  }
}

export async function revealColumn(model: Uri, column: string): Promise<void> {
  const loaded = [...reports].filter((report) => report.isLoaded && isSame(report.model, model));
  if (loaded.length === 0) pendingReveals.set(model.toString(), column);
  await openReport(model, true);
  for (const report of loaded) report.page.reveal(column);
}

const provider: CustomReadonlyEditorProvider = {
  openCustomDocument: (uri): CustomDocument => ({ uri, dispose: () => {} }),
  resolveCustomEditor({ uri }, panel) {
    new Report(uri, panel);
    rememberModel(uri);
  },
};

export const registerReport = (): Disposable =>
  window.registerCustomEditorProvider(REPORT_VIEW, provider, {
    webviewOptions: { retainContextWhenHidden: true },
    supportsMultipleEditorsPerDocument: true,
  });
