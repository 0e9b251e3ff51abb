import { type ExtensionContext, Uri, ViewColumn, window, workspace } from 'vscode';
import { exists } from './uris';

const SAMPLES = [
  { name: 'penguins', label: 'Penguins', detail: 'Tell three species apart by their measurements, island and sex' },
  { name: 'play-tennis', label: 'Play tennis', detail: 'The textbook example: 14 days, small enough to check by hand' },
  { name: 'messages', label: 'Support messages', detail: 'Sort short texts into billing, bugs and delivery' },
];

/** Opens a copy of a bundled sample, so that what is made from it stays out of the user's workspace. */
export async function openSample(context: ExtensionContext, name?: string, suffix = ''): Promise<Uri | undefined> {
  const sample =
    SAMPLES.find((known) => known.name === name) ??
    (await window.showQuickPick(SAMPLES, {
      title: 'Try a Sample',
      placeHolder: 'Which table should the model learn from?',
    }));
  if (!sample) return undefined;
  const copyOf = (file: string): Uri => Uri.joinPath(Uri.file(context.globalStorageUri.fsPath), 'samples', file);
  for (const file of [`${sample.name}.csv`, `${sample.name}-new.csv`]) {
    if (await exists(copyOf(file))) continue;
    await workspace.fs.writeFile(
      copyOf(file),
      await workspace.fs.readFile(Uri.joinPath(context.extensionUri, 'media', 'samples', file)),
    );
  }
  // Both get a tab, so that there is something to predict afterwards.
  const [other, wanted] = (suffix ? ['', suffix] : ['-new', '']).map((part) => copyOf(`${sample.name}${part}.csv`));
  for (const uri of [other, wanted]) await window.showTextDocument(uri, { viewColumn: ViewColumn.One, preview: false });
  return wanted;
}
