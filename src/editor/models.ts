import { Disposable, EventEmitter, type Uri, window, workspace } from 'vscode';
import type { Outline } from '../bayes/outline';
import { MODEL_SUFFIX } from '../engine/file-names';
import { Problem } from '../engine/problem';
import { ask } from './engines';
import { inputOf } from './inputs';
import { plainLabel } from './plain-text';
import { activeUri, exists, nameOf } from './uris';

const PATTERN = `**/*${MODEL_SUFFIX}`;

const changes = new EventEmitter<Uri | undefined>();
/** Models trained or opened in this window, which may lie outside the workspace. */
const met = new Map<string, Uri>();

/** Fires with the model that was written or deleted, or with nothing if any may have been. */
export const onModelsChanged = changes.event;

export const refreshModels = (model?: Uri): void => changes.fire(model);

export function rememberModel(model: Uri): void {
  const isNew = !met.has(model.toString());
  met.set(model.toString(), model);
  if (isNew && !workspace.getWorkspaceFolder(model)) refreshModels(model);
}

export async function findModels(): Promise<Uri[]> {
  const found = new Map((await workspace.findFiles(PATTERN, '**/node_modules/**')).map((uri) => [uri.toString(), uri]));
  for (const [key, uri] of met) {
    if (workspace.fs.isWritableFileSystem(uri.scheme) && (await exists(uri))) found.set(key, uri);
  }
  return [...found.values()].sort((a, b) => nameOf(a).localeCompare(nameOf(b)) || a.path.localeCompare(b.path));
}

/** The model in the active tab, else the only one, else one that the user picks. */
export async function chooseModel(): Promise<Uri | undefined> {
  const active = activeUri();
  if (active?.path.endsWith(MODEL_SUFFIX)) return active;
  const models = await findModels();
  if (models.length === 0) throw new Problem({ cause: 'There is no model yet. Run Train Naive Bayes on a data file.' });
  if (models.length === 1) return models[0];
  const items = models.map((model) => ({ label: plainLabel(workspace.asRelativePath(model)), model }));
  return (await window.showQuickPick(items, { placeHolder: 'Which model?' }))?.model;
}

export function watchModels(): Disposable {
  const watcher = workspace.createFileSystemWatcher(PATTERN);
  const events = [watcher.onDidCreate, watcher.onDidChange, watcher.onDidDelete];
  // Moving or deleting a folder gives no event for the files in it.
  const wholesale = [workspace.onDidChangeWorkspaceFolders, workspace.onDidDeleteFiles, workspace.onDidRenameFiles];
  return Disposable.from(
    watcher,
    ...events.map((event) => event(refreshModels)),
    ...wholesale.map((event) => event(() => refreshModels())),
  );
}

export const outlineOf = async (model: Uri): Promise<Outline> => {
  const input = await inputOf(model);
  return ask((engine) => engine.run('outline', { model: input }));
};
