import { type TextDocument, type Uri, window, workspace } from 'vscode';
import type { ReadingChoices } from '../bayes/options';
import { isDataName } from '../engine/file-names';
import type { Input } from '../engine/input';
import { Problem } from '../engine/problem';
import type { Data } from '../engine/reading/table';
import { plainLabel } from './plain-text';
import { isSame, nameOf } from './uris';

/** A table, and how the user said that it is to be read. */
export interface DataFile {
  uri: Uri;
  choices: ReadingChoices;
}

export const documentOf = (uri: Uri): TextDocument | undefined =>
  workspace.textDocuments.find((document) => isSame(document.uri, uri));

function inMemory(uri: Uri, content: Uint8Array): Input {
  const bytes = new Uint8Array(new SharedArrayBuffer(content.length));
  bytes.set(content);
  return { name: nameOf(uri), bytes };
}

/** A saved file. The engine streams one on disk by itself. */
export async function inputOf(uri: Uri): Promise<Input> {
  if (uri.scheme === 'file') return { name: nameOf(uri), path: uri.fsPath };
  try {
    return inMemory(uri, await workspace.fs.readFile(uri));
  } catch (error) {
    throw new Problem({ file: nameOf(uri), cause: `The file cannot be read: ${(error as Error).message}` });
  }
}

/** The bytes that saving would give, so that predictions keep the encoding; UTF-8 if that would lose characters. */
async function onScreen(document: TextDocument): Promise<{ input: Input; encoding: string }> {
  const { uri, encoding } = document;
  const text = document.getText();
  if (encoding === 'utf8') return { input: inMemory(uri, Buffer.from(text)), encoding };
  const bytes = await workspace.encode(text, { encoding });
  if ((await workspace.decode(bytes, { encoding })) === text) return { input: inMemory(uri, bytes), encoding };
  return { input: inMemory(uri, Buffer.from(`\ufeff${text}`)), encoding: 'utf8' };
}

/** A data file as the user sees it, in the encoding that VS Code has for it unless one was chosen. */
export async function dataOf(uri: Uri, choices: ReadingChoices): Promise<Data> {
  const document = documentOf(uri);
  if (document?.isDirty || document?.isUntitled) {
    const { input, encoding } = await onScreen(document);
    return { input, choices: { ...choices, encoding } };
  }
  const encoding = choices.encoding ?? document?.encoding ?? workspace.getConfiguration('files', uri).get('encoding');
  return { input: await inputOf(uri), choices: { ...choices, encoding } };
}

export async function pickDataFile(title: string, except: Uri[] = []): Promise<Uri | undefined> {
  const found = await workspace.findFiles(
    '**/*.{[cC][sS][vV],[tT][sS][vV],[tT][aA][bB],[dD][aA][tT][aA]}',
    '**/node_modules/**',
    2000,
  );
  const open = workspace.textDocuments
    .map(({ uri }) => uri)
    .filter((uri) => uri.scheme !== 'git' && isDataName(uri.path));
  const files = [...new Map([...open, ...found.sort()].map((uri) => [uri.toString(), uri])).values()];
  const items = files
    .filter((uri) => !except.some((other) => isSame(uri, other)))
    .map((uri) => {
      const path = workspace.asRelativePath(uri);
      return { label: plainLabel(nameOf(uri)), description: path === nameOf(uri) ? '' : plainLabel(path), uri };
    });
  const browse = { label: '$(folder-opened) Browse…', uri: undefined };
  const picked =
    items.length === 0
      ? browse
      : await window.showQuickPick([...items, browse], { title, placeHolder: 'Choose a data file' });
  if (!picked || picked.uri) return picked?.uri;
  return (
    await window.showOpenDialog({ title, filters: { Tables: ['csv', 'tsv', 'tab', 'data'], 'All files': ['*'] } })
  )?.[0];
}
