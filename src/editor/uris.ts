import { posix } from 'node:path';
import { TabInputCustom, TabInputText, TabInputTextDiff, Uri, window, workspace } from 'vscode';

export const nameOf = (uri: Uri): string => posix.basename(uri.path);

export const beside = (uri: Uri, path: string): Uri => Uri.joinPath(uri, '..', path);

export const isSame = (first: Uri, second: Uri): boolean => first.toString() === second.toString();

export const exists = (uri: Uri): Thenable<boolean> =>
  workspace.fs.stat(uri).then(
    () => true,
    () => false,
  );

/** The path to a file from another's folder, if they are on one drive of one file system. */
export function pathFrom(from: Uri, to: Uri): string | undefined {
  const root = ({ scheme, authority, path }: Uri): string =>
    `${scheme} ${authority} ${/^\/\w:/.exec(path)}`.toLowerCase();
  const pathOf = ({ path }: Uri): string => path.replace(/^\/\w:/, '');
  return root(from) === root(to) ? posix.relative(posix.dirname(pathOf(from)), pathOf(to)) : undefined;
}

/** A file over 50 MB has a tab but no text editor. */
export function activeUri(): Uri | undefined {
  const input = window.tabGroups.activeTabGroup.activeTab?.input;
  if (input instanceof TabInputText || input instanceof TabInputCustom) return input.uri;
  return input instanceof TabInputTextDiff ? input.modified : undefined;
}
