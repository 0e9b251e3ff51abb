import { mkdtemp, readFile, rm } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { Uri, window, workspace } from 'vscode';
import { isDataName, MODEL_SUFFIX } from '../engine/file-names';
import type { Destination } from '../engine/jobs';
import { Cancelled, Problem } from '../engine/problem';
import { isSameFile, writeWhole } from '../engine/whole-file';
import { beside, exists, isSame, nameOf } from './uris';

/** Where a file made from `data` goes: beside it or, if nothing can be written there, in the workspace. */
function placeFor(data: Uri, name: string): Uri | undefined {
  if (data.scheme !== 'untitled' && workspace.fs.isWritableFileSystem(data.scheme)) return beside(data, name);
  const folder = workspace.workspaceFolders?.[0];
  return folder && Uri.joinPath(folder.uri, name);
}

async function saveAs(suggestion?: Uri): Promise<Uri> {
  const chosen = await window.showSaveDialog({ defaultUri: suggestion });
  if (!chosen) throw new Cancelled();
  return chosen;
}

/** Settles on the file to write, asking before it replaces one. It is never one of `protect`. */
export async function chooseOutput(data: Uri, name: string, protect: Uri[] = []): Promise<Uri> {
  let output = placeFor(data, name);
  if (output && (await exists(output))) {
    const answer = await window.showWarningMessage(
      `${name} already exists. Replace it?`,
      { modal: true },
      'Replace',
      'Save As…',
    );
    if (!answer) throw new Cancelled();
    if (answer !== 'Replace') output = await saveAs(output);
  }
  output ??= await saveAs(Uri.file(name));
  if (name.endsWith(MODEL_SUFFIX) && isDataName(output.path))
    throw new Problem({ file: nameOf(output), cause: `This is a name for data. End a model's with ${MODEL_SUFFIX}.` });
  for (const other of [data, ...protect]) {
    const isOnDisk = output.scheme === 'file' && other.scheme === 'file';
    if (isSame(output, other) || (isOnDisk && (await isSameFile(output.fsPath, other.fsPath)))) {
      throw new Problem({
        file: nameOf(output),
        cause: 'This file is an input, and will not be overwritten. Choose another name.',
      });
    }
  }
  return output;
}

/** Lets a job write a file that appears whole or not at all. */
export async function writeOutput<T>(uri: Uri, write: (destination: Destination) => Promise<T>): Promise<T> {
  const name = nameOf(uri);
  if (uri.scheme === 'file') return writeWhole(uri.fsPath, name, write);
  const folder = await mkdtemp(join(tmpdir(), 'naive-bayes-'));
  try {
    const path = join(folder, 'output');
    const result = await write({ path, name });
    await workspace.fs.writeFile(uri, await readFile(path));
    return result;
  } finally {
    await rm(folder, { recursive: true, force: true });
  }
}
