import { commands, TabInputCustom, TabInputWebview, Uri, ViewColumn, window } from 'vscode';
import type { Options } from '../bayes/options';
import type { Outline } from '../bayes/outline';
import { listed } from '../bayes/phrases';
import { placeOf } from '../bayes/provenance';
import type { Variant } from '../bayes/variants';
import type { Engine, Result } from '../engine/client';
import { MODEL_SUFFIX, modelNameFor } from '../engine/file-names';
import type { Data } from '../engine/reading/table';
import { showNotes } from './diagnostics';
import { ask, startEngine, withProgress } from './engines';
import { type DataFile, dataOf, pickDataFile } from './inputs';
import { outlineOf, refreshModels, rememberModel } from './models';
import { chooseOutput, writeOutput } from './outputs';
import { plainMessage } from './plain-text';
import { withRemedies } from './problems';
import type { Change } from './protocol';
import { findSources, rememberSources, trainingFiles } from './sources';
import { pickTarget, pickTargetAndVariant } from './training-picks';
import { activeUri, isSame, nameOf } from './uris';

export const REPORT_VIEW = 'naiveBayes.report';

interface Lesson {
  files: DataFile[];
  model: Uri;
  target: string;
  options: Partial<Options>;
}

/** Tells the rest of the extension of a model that has just learned from `files`, its last sources. */
export function announce(model: Uri, { sources, notes }: Outline, files: DataFile[]): void {
  const placed = notes.flatMap(({ text, line }) => (line ? { text, ...placeOf(sources, line) } : []));
  files.forEach(({ uri }, at) =>
    showNotes(
      uri,
      placed.filter(({ source }) => source === sources.length - files.length + at),
    ),
  );
  rememberSources(model, files);
  rememberModel(model);
  refreshModels(model);
}

const trainInto = ({ files: given, model, target, options }: Lesson, engine: Engine): Promise<void> =>
  withRemedies(given, async (files) => {
    const request = { files: await trainingFiles(model, files), target, options };
    const job = writeOutput(model, (destination) => engine.run('train', { ...request, destination }));
    const title = plainMessage(
      `Training on ${listed(
        files.map(({ uri }) => nameOf(uri)),
        3,
      )}`,
    );
    announce(model, await withProgress(engine, title, job), files);
  });

const profileOf = (given: DataFile): Promise<{ profile: Result<'profile'>; file: DataFile; read: Data }> =>
  withRemedies([given], async ([file]) => {
    const data = await dataOf(file.uri, file.choices);
    return { file, read: data, profile: await ask((engine) => engine.run('profile', { data })) };
  });

/** The file that a command was invoked on: its argument, else the active tab, else one that the user picks. */
export async function dataFor(argument: unknown, title: string): Promise<Uri | undefined> {
  const uri = argument instanceof Uri ? argument : activeUri();
  return uri && !uri.path.endsWith(MODEL_SUFFIX) ? uri : pickDataFile(title);
}

/** The column for a page: the active one if it is empty or shows a page already, else the next. */
export function besideData(): ViewColumn {
  const input = window.tabGroups.activeTabGroup.activeTab?.input;
  return !input || input instanceof TabInputCustom || input instanceof TabInputWebview
    ? ViewColumn.Active
    : ViewColumn.Beside;
}

/** Shows a report where it is already open, else beside the data. */
export async function openReport(model: Uri, preserveFocus = false): Promise<void> {
  const group = window.tabGroups.all.find(({ tabs }) =>
    tabs.some(({ input }) => input instanceof TabInputCustom && isSame(input.uri, model)),
  );
  const viewColumn = group?.viewColumn ?? besideData();
  await commands.executeCommand('vscode.openWith', model, REPORT_VIEW, { viewColumn, preserveFocus, preview: false });
}

export async function train(argument?: unknown, preferred: Variant = 'auto'): Promise<void> {
  const data = await dataFor(argument, 'Train Naive Bayes');
  if (!data) return;
  const { profile, file, read } = await profileOf({ uri: data, choices: {} });
  // It warms up while the user chooses. A fault will show again in the real run.
  const engine = startEngine();
  engine.run('rehearse', { data: read }).catch(() => {});
  try {
    const { target, variant } = await pickTargetAndVariant(profile, preferred);
    const model = await chooseOutput(data, modelNameFor(nameOf(data)));
    await trainInto({ files: [file], model, target, options: { variant } }, engine);
    await openReport(model);
  } finally {
    void engine.stop();
  }
}

/** The engine that is retraining each model. */
const retraining = new Map<string, Engine>();

/** Trains a model again from its files, and any that are added, in place. An earlier retrain of it is cancelled. */
export async function retrain(model: Uri, change: Change = {}, ...added: DataFile[]): Promise<void> {
  const key = model.toString();
  const engine = startEngine();
  void retraining.get(key)?.stop();
  retraining.set(key, engine);
  try {
    const saved = await outlineOf(model);
    const found = await findSources(model, saved.sources);
    const files = found.map(({ uri, choices }, source) => ({ uri, choices: change.choices?.[source] ?? choices }));
    const { profile, file } = await profileOf(files[0]);
    // Another separator or header, or an edit, may have renamed the columns.
    const names = new Set(profile.columns.map(({ name }) => name));
    const target = names.has(saved.target) ? saved.target : await pickTarget(profile);
    const options = change.options ?? saved.options;
    const kinds = options.kinds.filter(([name]) => names.has(name) && name !== target);
    await trainInto(
      { files: [...files.with(0, file), ...added], model, target, options: { ...options, kinds } },
      engine,
    );
  } finally {
    if (retraining.get(key) === engine) retraining.delete(key);
    void engine.stop();
  }
}
