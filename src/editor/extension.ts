import { commands, type ExtensionContext, type Uri } from 'vscode';
import { deleteModel } from './delete-model';
import { watchNotes } from './diagnostics';
import { stopSharedEngine } from './engines';
import { exportSql } from './export-sql';
import { refreshModels, watchModels } from './models';
import { predict, predictWithModel } from './prediction';
import { reporting } from './problems';
import { registerReport, revealColumn } from './report';
import { openRowsToPredict, openSample } from './samples';
import { registerSidebar } from './sidebar';
import { watchSources } from './sources';
import { openReport, retrain, train } from './training';
import { update } from './updating';

/** What the sidebar passes to its commands. */
interface Selection {
  model: Uri;
  column?: string;
}

export function activate(context: ExtensionContext): void {
  const handlers: Record<string, (argument: never) => unknown> = {
    train,
    predict,
    refreshModels: () => refreshModels(),
    async trySample(name?: string) {
      const sample = await openSample(context, name);
      if (sample) await train(sample);
    },
    async predictSample() {
      await predict(await openRowsToPredict(context));
    },
    'model.open': ({ model, column }: Selection) =>
      column === undefined ? openReport(model, true) : revealColumn(model, column),
    'model.predict': ({ model }: Selection) => predictWithModel(model),
    'model.retrain': ({ model }: Selection) => retrain(model),
    'model.update': ({ model }: Selection) => update(model),
    'model.exportSql': ({ model }: Selection) => exportSql(model),
    'model.delete': ({ model }: Selection) => deleteModel(model),
  };
  context.subscriptions.push(
    ...Object.entries(handlers).map(([name, handler]) =>
      commands.registerCommand(`naiveBayes.${name}`, reporting(handler)),
    ),
    registerReport(),
    registerSidebar(),
    watchModels(),
    watchSources(),
    watchNotes(),
    { dispose: stopSharedEngine },
  );
}
