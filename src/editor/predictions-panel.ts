import { commands, type Uri, ViewColumn, window } from 'vscode';
import type { ReadingChoices } from '../bayes/options';
import type { Engine } from '../engine/client';
import { showNotes } from './diagnostics';
import { startEngine, withProgress } from './engines';
import { dataOf, inputOf } from './inputs';
import { writeOutput } from './outputs';
import { connectPage } from './page';
import { plainMessage } from './plain-text';
import { withRemedies } from './problems';
import type { Content, Listing } from './protocol';
import { besideData, openReport } from './training';
import { nameOf } from './uris';

export interface Files {
  model: Uri;
  data: Uri;
  output: Uri;
}

/** A finished prediction. Its engine stays alive to serve the rows. */
interface Run {
  engine: Engine;
  content: Content;
  listing: Listing;
}

/** Closes the panel that shows an output file, by that file. */
const closers = new Map<string, () => void>();

async function run({ model, data, output }: Files, given: ReadingChoices, engine = startEngine()): Promise<Run> {
  try {
    return await withRemedies([{ uri: data, choices: given }], async ([{ choices }]) => {
      const request = { model: await inputOf(model), data: await dataOf(data, choices) };
      const modelBytes = await engine.run('modelBytes', request);
      const job = writeOutput(output, (destination) => engine.run('predict', { ...request, destination }));
      const { listing, ...summary } = await withProgress(engine, plainMessage(`Predicting ${nameOf(data)}`), job);
      showNotes(data, summary.notes);
      const predictions = { ...summary, dataName: nameOf(data), outputName: nameOf(output), choices };
      return { engine, content: { modelName: nameOf(model), modelBytes, predictions }, listing };
    });
  } catch (error) {
    void engine.stop();
    throw error;
  }
}

/** Writes the predictions file and shows its rows. */
export async function showPredictions(files: Files, choices: ReadingChoices): Promise<void> {
  let current = await run(files, choices);
  let coming: Engine | undefined;
  const key = files.output.toString();
  closers.get(key)?.();
  const panel = window.createWebviewPanel(
    'naiveBayes.predictions',
    `Predictions: ${nameOf(files.data)}`,
    besideData(),
    {
      retainContextWhenHidden: true,
    },
  );
  closers.set(key, () => panel.dispose());
  panel.onDidDispose(() => {
    closers.delete(key);
    void current.engine.stop();
  });

  const page = connectPage(panel, {
    load: async () => current.content,
    list: async () => current.listing,
    rows: async () => current.engine,
    dataUri: async () => files.data,
    compare: async () => [],
    changedSources: async () => [],
    async redo(change) {
      const question = `Predict again, and replace ${nameOf(files.output)}?`;
      if (!(await window.showWarningMessage(question, { modal: true }, 'Replace'))) return;
      if (coming !== current.engine) void coming?.stop();
      coming = startEngine();
      const next = await run(files, change.choices?.[0] ?? current.content.predictions!.choices, coming);
      void (closers.has(key) ? current : next).engine.stop();
      current = next;
      await page.refresh();
    },
    async act(action) {
      if (action === 'openReport') await openReport(files.model);
      else await commands.executeCommand('vscode.open', files.output, ViewColumn.One);
    },
  });
}
