import { type QuickPickItem, type Uri, window, workspace } from 'vscode';
import type { ReadingChoices } from '../bayes/options';
import { RECIPES } from '../bayes/variants';
import { predictionsNameFor } from '../engine/file-names';
import { ask } from './engines';
import { dataOf, inputOf, pickDataFile } from './inputs';
import { findModels, outlineOf } from './models';
import { chooseOutput } from './outputs';
import { plainLabel } from './plain-text';
import { showPredictions } from './predictions-panel';
import { withRemedies } from './problems';
import { sourceUris } from './sources';
import { dataFor, train } from './training';
import { nameOf } from './uris';

const TITLE = 'Predict with Naive Bayes';
/** A file that has fewer of a model's columns than this shares a name or two by chance. */
const FITTING_SHARE = 0.5;
const TRAIN = 'Train a Model…';
const BROWSE = 'Browse for a Model…';

interface Candidate extends QuickPickItem {
  model: Uri;
  share: number;
}

async function candidatesFor(data: Uri, choices: ReadingChoices): Promise<Candidate[]> {
  const request = { data: await dataOf(data, choices) };
  const candidates = (await findModels()).map(async (model): Promise<Candidate> => {
    const input = await inputOf(model);
    const { share, outline } = await ask((engine) => engine.run('fit', { ...request, model: input }));
    const fit =
      share === 1
        ? '$(check) The file has all its columns'
        : `$(warning) The file has ${Math.floor(share * 100)}% of its columns`;
    return {
      label: plainLabel(workspace.asRelativePath(model)),
      description: outline && plainLabel(`${outline.target} · ${RECIPES[outline.options.variant].title}`),
      detail: outline ? fit : '$(error) It cannot be opened',
      model,
      share,
    };
  });
  return (await Promise.all(candidates)).sort((a, b) => b.share - a.share);
}

async function pickModel(candidates: Candidate[]): Promise<Uri | undefined> {
  const fitting = candidates.filter(({ share }) => share >= FITTING_SHARE);
  if (fitting.length === 1) return fitting[0].model;
  const placeHolder = fitting.length > 0 ? 'Which model?' : "No model fits this file's columns";
  const picked: Partial<Candidate> | undefined =
    candidates.length > 0
      ? await window.showQuickPick<Partial<Candidate> & QuickPickItem>(
          [...candidates, { label: TRAIN }, { label: BROWSE }],
          { title: TITLE, placeHolder },
        )
      : { label: await window.showInformationMessage('There is no model to predict with yet.', TRAIN, BROWSE) };
  if (picked?.model) return picked.model;
  if (picked?.label === BROWSE) return (await window.showOpenDialog({ filters: { Models: ['json'] } }))?.[0];
  const labelled = picked?.label === TRAIN && (await pickDataFile('Which file has the labels to learn from?'));
  if (labelled) await train(labelled);
  return undefined;
}

async function predictInto(model: Uri, data: Uri, choices: ReadingChoices): Promise<void> {
  const sources = sourceUris(model, (await outlineOf(model)).sources);
  const output = await chooseOutput(data, predictionsNameFor(nameOf(data)), [model, ...sources]);
  await showPredictions({ model, data, output }, choices);
}

export async function predict(argument?: unknown): Promise<void> {
  const data = await dataFor(argument, TITLE);
  if (!data) return;
  const { candidates, choices } = await withRemedies([{ uri: data, choices: {} }], async ([{ choices }]) => ({
    choices,
    candidates: await candidatesFor(data, choices),
  }));
  const model = await pickModel(candidates);
  if (model) await predictInto(model, data, choices);
}

export async function predictWithModel(model: Uri): Promise<void> {
  const data = await pickDataFile(`Predict with ${nameOf(model)}`);
  if (data) await predictInto(model, data, {});
}
