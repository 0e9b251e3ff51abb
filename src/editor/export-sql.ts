import { type Uri, ViewColumn, window, workspace } from 'vscode';
import { SQL_DIALECTS, type SqlDialect } from '../bayes/formula';
import { MODEL_SUFFIX } from '../engine/file-names';
import { ask } from './engines';
import { inputOf } from './inputs';
import { nameOf } from './uris';

const TITLE = 'Export as SQL';

/** Opens a model's query in an untitled tab. */
export async function exportSql(uri: Uri): Promise<void> {
  const items = Object.entries(SQL_DIALECTS).map(([dialect, label]) => ({ label, dialect: dialect as SqlDialect }));
  const picked = await window.showQuickPick(items, { title: TITLE, placeHolder: 'Which engine holds the data?' });
  if (!picked) return;
  const table = await window.showInputBox({
    title: TITLE,
    prompt: 'The table to score, such as orders or sales.orders',
    value: nameOf(uri).replace(MODEL_SUFFIX, '').replaceAll('.', '_'),
  });
  if (!table) return;
  const request = { model: await inputOf(uri), dialect: picked.dialect, table };
  const content = await ask((engine) => engine.run('sql', request));
  await window.showTextDocument(await workspace.openTextDocument({ language: 'sql', content }), ViewColumn.One);
}
