import { commands, Range, TabInputText, type Uri, ViewColumn, window, workspace } from 'vscode';
import type { ReadingChoices } from '../bayes/options';
import { Cancelled, problemOf } from '../engine/problem';
import { ENCODINGS } from './encodings';
import { type DataFile, documentOf } from './inputs';
import { plainMessage } from './plain-text';
import { isSame, nameOf } from './uris';

const BUTTONS = { encoding: 'Choose Encoding…', delimiter: 'Choose Separator…', skipBadRows: 'Skip Bad Rows' };
const GO_TO_LINE = 'Go to Line';
const DELIMITERS = Object.entries({ Comma: ',', Semicolon: ';', Tab: '\t', Pipe: '|', Spaces: ' ', Colon: ':' });

export const columnShowing = (uri: Uri): ViewColumn | undefined =>
  window.tabGroups.all.find(({ tabs }) =>
    tabs.some(({ input }) => input instanceof TabInputText && isSame(input.uri, uri)),
  )?.viewColumn;

/** `from` is the column of the page that asks, which keeps the focus. */
export async function goToLine(uri: Uri, line: number, from?: ViewColumn): Promise<void> {
  const viewColumn = columnShowing(uri) ?? (from === ViewColumn.One ? ViewColumn.Two : ViewColumn.One);
  const selection = new Range(line - 1, 0, line - 1, 0);
  const options = { viewColumn, selection, preserveFocus: from !== undefined };
  // Only `vscode.open` reaches files too large to be documents, but it takes the focus from the page.
  const document = await workspace.openTextDocument(uri).then(undefined, () => undefined);
  await (document ? window.showTextDocument(document, options) : commands.executeCommand('vscode.open', uri, options));
}

/** Wraps a command, so that whatever goes wrong in it is shown as a plain message. */
export const reporting =
  <Parameters extends unknown[]>(command: (...parameters: Parameters) => unknown) =>
  async (...parameters: Parameters): Promise<void> => {
    try {
      await command(...parameters);
    } catch (error) {
      if (!(error instanceof Cancelled)) void window.showErrorMessage(plainMessage(problemOf(error).message));
    }
  };

async function pickEncoding(uri: Uri): Promise<ReadingChoices | undefined> {
  const items = ENCODINGS.map(({ name, title }) => ({ label: title, description: name }));
  const picked = await window.showQuickPick(items, {
    title: 'Encoding',
    placeHolder: 'How was the file saved?',
    matchOnDescription: true,
  });
  if (!picked) return undefined;
  const encoding = picked.description;
  // The tab shows the same text as is read. One that VS Code took for binary cannot be reopened, and need not be.
  if (documentOf(uri)?.isDirty === false) await workspace.openTextDocument(uri, { encoding }).then(undefined, () => {});
  return { encoding };
}

async function pickDelimiter(): Promise<ReadingChoices | undefined> {
  const items = DELIMITERS.map(([label, delimiter]) => ({ label, delimiter }));
  const picked = await window.showQuickPick(items, {
    title: 'Separator',
    placeHolder: 'What stands between the cells?',
  });
  return picked && { delimiter: picked.delimiter };
}

/**
 * Runs a job on data files. A problem in one of them is shown with the buttons that solve it,
 * and the job runs again with what the user chose; it ends in `Cancelled` if they chose nothing.
 */
export async function withRemedies<T>(given: DataFile[], job: (files: DataFile[]) => Promise<T>): Promise<T> {
  for (let files = given; ;) {
    try {
      return await job(files);
    } catch (error) {
      const { message, data } = problemOf(error);
      const faulty =
        files.find(({ uri }) => workspace.asRelativePath(uri) === data.file) ??
        files.find(({ uri }) => nameOf(uri) === data.file);
      if (!faulty || data.remedy === 'retrain' || !(data.remedy || data.line)) throw error;
      const { uri, choices } = faulty;
      const buttons = [...(data.remedy ? [BUTTONS[data.remedy]] : []), ...(data.line ? [GO_TO_LINE] : [])];
      const pressed = await window.showErrorMessage(plainMessage(message), ...buttons);
      let remedy: ReadingChoices | undefined;
      if (pressed === GO_TO_LINE) await goToLine(uri, data.line!);
      else if (pressed === BUTTONS.encoding) remedy = await pickEncoding(uri);
      else if (pressed === BUTTONS.delimiter) remedy = await pickDelimiter();
      else if (pressed) remedy = { skipBadRows: true };
      if (!remedy) throw new Cancelled();
      files = files.with(files.indexOf(faulty), { uri, choices: { ...choices, ...remedy } });
    }
  }
}
