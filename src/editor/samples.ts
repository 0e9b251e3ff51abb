import { type ExtensionContext, Uri, ViewColumn, window, workspace } from 'vscode';
import type { Variant } from '../bayes/variants';
import { train } from './training';
import { exists } from './uris';

const SAMPLES: { name: string; label: string; detail: string; variant?: Variant }[] = [
  { name: 'penguins', label: 'Penguins', detail: 'Tell three species apart by their measurements, island and sex' },
  {
    name: 'play-tennis',
    label: 'Play tennis',
    detail: 'The textbook example: 14 days, small enough to check by hand',
    variant: 'categorical',
  },
  { name: 'messages', label: 'Support messages', detail: 'Sort short texts into billing, bugs and delivery' },
];

let latest = SAMPLES[0].name;

/** Opens a copy of a bundled file, so that what is made from it stays out of the user's workspace. */
async function openCopy({ extensionUri, globalStorageUri }: ExtensionContext, file: string): Promise<Uri> {
  const copy = Uri.joinPath(Uri.file(globalStorageUri.fsPath), 'samples', file);
  if (!(await exists(copy)))
    await workspace.fs.writeFile(
      copy,
      await workspace.fs.readFile(Uri.joinPath(extensionUri, 'media', 'samples', file)),
    );
  await window.showTextDocument(copy, { viewColumn: ViewColumn.One, preview: false });
  return copy;
}

/** The unlabelled rows that go with the sample last tried. */
export const openRowsToPredict = (context: ExtensionContext): Promise<Uri> => openCopy(context, `${latest}-new.csv`);

export async function trySample(context: ExtensionContext, name?: string): Promise<void> {
  const sample =
    SAMPLES.find((known) => known.name === name) ??
    (await window.showQuickPick(SAMPLES, {
      title: 'Try a Sample',
      placeHolder: 'Which table should the model learn from?',
    }));
  if (!sample) return;
  latest = sample.name;
  // Both get a tab, so that there is something to predict afterwards.
  await openRowsToPredict(context);
  await train(await openCopy(context, `${latest}.csv`), sample.variant);
}
