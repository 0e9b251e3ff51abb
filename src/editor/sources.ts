import { Disposable, EventEmitter, type Uri, workspace } from 'vscode';
import type { Source } from '../bayes/provenance';
import { Problem } from '../engine/problem';
import type { TrainingFile } from '../engine/training/parts';
import { ask } from './engines';
import { type DataFile, dataOf, documentOf } from './inputs';
import { beside, exists, nameOf, pathFrom } from './uris';

/** For data that has no path from its model, such as an untitled tab; by model and name. */
const pathless = new Map<string, Uri>();
/** The files that have been checked for changes, and the models that learned from each. */
const checked = new Map<string, Map<string, Uri>>();
const changes = new EventEmitter<Uri>();

/** Fires with a model when one of its files is saved. */
export const onSourceChanged = changes.event;

export function rememberSources(model: Uri, files: DataFile[]): void {
  for (const { uri } of files) pathless.set(`${model.toString()} ${nameOf(uri)}`, uri);
}

const sourceUri = (model: Uri, { path, name }: Source): Uri | undefined =>
  path === undefined ? pathless.get(`${model.toString()} ${name}`) : beside(model, path);

/** Where a model's files should be, whether or not they are. */
export const sourceUris = (model: Uri, sources: Source[]): Uri[] =>
  sources.flatMap((source) => sourceUri(model, source) ?? []);

/** A file that a model learned from, or a problem that says it is gone. */
export async function findSource(model: Uri, source: Source): Promise<DataFile> {
  const uri = sourceUri(model, source);
  if (uri && (uri.scheme === 'untitled' ? documentOf(uri) : documentOf(uri)?.isDirty || (await exists(uri)))) {
    const now = await workspace.fs.stat(uri).then(undefined, () => undefined);
    // A file that has changed may have been saved in another encoding.
    return { uri, choices: now?.size === source.size ? source.choices : { ...source.choices, encoding: undefined } };
  }
  const place =
    source.path === undefined
      ? 'is no longer open'
      : `is no longer at ${source.path}. Put it back, or train on it where it is now`;
  throw new Problem({ cause: `${source.name}, which the model learned from, ${place}.` });
}

export const findSources = (model: Uri, sources: Source[]): Promise<DataFile[]> =>
  Promise.all(sources.map((source) => findSource(model, source)));

/** Several files go by their paths, since they may share a name. */
export const trainingFiles = (model: Uri, files: DataFile[]): Promise<TrainingFile[]> =>
  Promise.all(
    files.map(async ({ uri, choices }) => {
      const data = await dataOf(uri, choices);
      if (files.length > 1) data.input.name = workspace.asRelativePath(uri);
      return { data, path: pathFrom(model, uri) };
    }),
  );

async function hasChanged(model: Uri, source: Source): Promise<boolean> {
  const { uri } = await findSource(model, source);
  checked.set(uri.toString(), (checked.get(uri.toString()) ?? new Map<string, Uri>()).set(model.toString(), model));
  const { input } = await dataOf(uri, {});
  return !(await ask((engine) => engine.run('isSource', { input, source })));
}

/** Which of a model's files differ from what it learned from. One that is gone offers nothing to retrain on. */
export async function changedSources(model: Uri, sources: Source[]): Promise<number[]> {
  const verdicts = await Promise.all(sources.map((source) => hasChanged(model, source).catch(() => false)));
  return [...sources.keys()].filter((at) => verdicts[at]);
}

export function watchSources(): Disposable {
  const watcher = workspace.createFileSystemWatcher('**/*');
  const announce = (uri: Uri): void => checked.get(uri.toString())?.forEach((model) => changes.fire(model));
  return Disposable.from(
    watcher,
    watcher.onDidChange(announce),
    watcher.onDidCreate(announce),
    // The watcher sees only the workspace.
    workspace.onDidSaveTextDocument(({ uri }) => workspace.getWorkspaceFolder(uri) ?? announce(uri)),
  );
}
