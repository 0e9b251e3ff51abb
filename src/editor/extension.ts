import { commands, type ExtensionContext, type Uri } from 'vscode';
import { deleteModel } from './delete-model';
import { watchNotes } from './diagnostics';
import { stopSharedEngine } from './engines';
import { exportSql } from './export-sql';
import { chooseModel, refreshModels, watchModels } from './models';
import { predict, predictWithModel } from './prediction';
import { reporting } from './problems';
import { registerReport, revealColumn } from './report';
import { openRowsToPredict, trySample } from './samples';
import { registerSidebar } from './sidebar';
import { watchSources } from './sources';
import { openReport, retrain, train } from './training';
import { update } from './updating';

/** What the sidebar passes to its commands. */
interface Selection {
  model: Uri;
  column?: string;
}

/** From the palette there is no selection, and the model has to be found. */
const onModel =
  (action: (model: Uri, column?: string) => unknown) =>
  async (selection?: Selection): Promise<unknown> => {
    const model = selection?.model ?? (await chooseModel());
    return model && action(model, selection?.column);
  };

export function activate(context: ExtensionContext): void {
  const handlers: Record<string, (argument: never) => unknown> = {
    train: (argument: unknown) => train(argument),
    predict,
    refreshModels: () => refreshModels(),
    trySample: (name?: string) => trySample(context, name),
    predictSample: async () => predict(await openRowsToPredict(context)),
    'model.open': onModel((model, column) =>
      column === undefined ? openReport(model, true) : revealColumn(model, column),
    ),
    'model.predict': onModel(predictWithModel),
    'model.retrain': onModel((model) => retrain(model)),
    'model.update': onModel(update),
    'model.exportSql': onModel(exportSql),
    'model.delete': onModel(deleteModel),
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
