import { commands, type ExtensionContext, type Uri } from 'vscode';
import { deleteModel } from './delete-model';
import { watchNotes } from './diagnostics';
import { stopSharedEngine } from './engines';
import { refreshModels, watchModels } from './models';
import { predict, predictWithModel } from './prediction';
import { reporting } from './problems';
import { registerReport, revealColumn } from './report';
import { openSample } from './samples';
import { registerSidebar } from './sidebar';
import { openReport, retrain, train } from './training';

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
    'model.open': ({ model, column }: Selection) =>
      column === undefined ? openReport(model, true) : revealColumn(model, column),
    'model.predict': ({ model }: Selection) => predictWithModel(model),
    'model.retrain': ({ model }: Selection) => retrain(model),
    'model.delete': ({ model }: Selection) => deleteModel(model),
  };
  context.subscriptions.push(
    ...Object.entries(handlers).map(([name, handler]) =>
      commands.registerCommand(`naiveBayes.${name}`, reporting(handler)),
    ),
    registerReport(),
    registerSidebar(),
    watchModels(),
    watchNotes(),
    { dispose: stopSharedEngine },
  );
}
