import { type Uri, window } from 'vscode';
import { counted } from '../bayes/phrases';
import { Problem } from '../engine/problem';
import { startEngine, withProgress } from './engines';
import { inputOf, pickDataFile } from './inputs';
import { outlineOf } from './models';
import { writeOutput } from './outputs';
import { plainMessage } from './plain-text';
import { withRemedies } from './problems';
import { sourceUris, trainingFiles } from './sources';
import { announce, openReport, retrain } from './training';
import { nameOf } from './uris';

/** Adds the rows of a file that the user picks to a model, in place. */
export async function update(model: Uri): Promise<void> {
  const { sources } = await outlineOf(model);
  const uri = await pickDataFile(`Add rows to ${nameOf(model)}`, sourceUris(model, sources));
  if (!uri) return;
  const engine = startEngine();
  let added = { uri, choices: {} };
  try {
    const earlierPaths = sources.map(({ path }) => path);
    const outline = await withRemedies([added], async (files) => {
      [added] = files;
      const request = { ...(await trainingFiles(model, files))[0], model: await inputOf(model), earlierPaths };
      const job = writeOutput(model, (destination) => engine.run('update', { ...request, destination }));
      return withProgress(engine, plainMessage(`Adding ${nameOf(uri)}`), job);
    });
    announce(model, outline, [added]);
    window.setStatusBarMessage(`Added ${counted(outline.sources.at(-1)!.reading.rows, 'row')}`, 5000);
  } catch (error) {
    if (!(error instanceof Problem && error.data.remedy === 'retrain')) throw error;
    if (!(await window.showErrorMessage(plainMessage(error.message), 'Retrain with This File'))) return;
    await retrain(model, {}, added);
  } finally {
    void engine.stop();
  }
  await openReport(model);
}
