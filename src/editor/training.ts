import { commands, TabInputCustom, TabInputWebview, Uri, ViewColumn, window } from 'vscode';
import type { Options, ReadingChoices } from '../bayes/options';
import type { Engine, Result } from '../engine/client';
import { MODEL_SUFFIX, modelNameFor } from '../engine/file-names';
import { showNotes } from './diagnostics';
import { ask, startEngine, withProgress } from './engines';
import { dataOf, pickDataFile, savedChoices } from './inputs';
import { findSource, outlineOf, rememberModel } from './models';
import { chooseOutput, writeOutput } from './outputs';
import { plainMessage } from './plain-text';
import { withRemedies } from './problems';
import type { Change } from './protocol';
import { pickTarget, pickTargetAndVariant } from './training-picks';
import { activeUri, isSame, nameOf, pathFrom } from './uris';

export const REPORT_VIEW = 'naiveBayes.report';

interface Lesson {
  data: Uri;
  model: Uri;
  target: string;
  options: Partial<Options>;
  choices: ReadingChoices;
}

async function trainInto({ data, model, target, options, choices }: Lesson, engine: Engine): Promise<void> {
  await withRemedies(data, choices, async (chosen) => {
    const request = { data: await dataOf(data, chosen), target, options, sourcePath: pathFrom(model, data) };
    const job = writeOutput(model, (destination) => engine.run('train', { ...request, destination }));
    showNotes(data, (await withProgress(engine, plainMessage(`Training on ${nameOf(data)}`), job)).notes);
  });
  rememberModel(model, data);
}

const profileOf = (
  data: Uri,
  given: ReadingChoices,
): Promise<{ profile: Result<'profile'>; choices: ReadingChoices }> =>
  withRemedies(data, given, async (choices) => {
    const request = { data: await dataOf(data, choices) };
    return { choices, profile: await ask((engine) => engine.run('profile', request)) };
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

export async function train(argument?: unknown): Promise<void> {
  const data = await dataFor(argument, 'Train Naive Bayes');
  if (!data) return;
  const { profile, choices } = await profileOf(data, {});
  // It starts up while the user chooses.
  const engine = startEngine();
  try {
    const { target, variant } = await pickTargetAndVariant(profile);
    const model = await chooseOutput(data, modelNameFor(nameOf(data)));
    await trainInto({ data, model, target, options: { variant }, choices }, engine);
    await openReport(model);
  } finally {
    void engine.stop();
  }
}

/** Trains a model again from its file, in place. */
export async function retrain(model: Uri, change: Change = {}): Promise<void> {
  const engine = startEngine();
  try {
    const saved = await outlineOf(model);
    const [source] = saved.sources;
    const data = await findSource(model, source);
    const { profile, choices } = await profileOf(data, change.choices ?? (await savedChoices(data, source)));
    // Another separator or header, or an edit, may have renamed the columns.
    const names = new Set(profile.columns.map(({ name }) => name));
    const target = names.has(saved.target) ? saved.target : await pickTarget(profile);
    const options = change.options ?? saved.options;
    const kinds = options.kinds.filter(([name]) => names.has(name) && name !== target);
    await trainInto({ data, model, target, options: { ...options, kinds }, choices }, engine);
  } finally {
    void engine.stop();
  }
}
