import { type Uri, ViewColumn, window, workspace } from 'vscode';
import { SQL_DIALECTS, type SqlDialect } from '../bayes/formula';
import { MODEL_SUFFIX } from '../engine/file-names';
import { ask } from './engines';
import { inputOf } from './inputs';
import { nameOf } from './uris';

const TITLE = 'Export as SQL';

/** Opens a model's query in an untitled tab. */
export async function exportSql(uri: Uri): Promise<void> {
  const model = await inputOf(uri);
  const query = (dialect: SqlDialect, table: string): Promise<string> =>
    ask((engine) => engine.run('sql', { model, dialect, table }));
  // A model that has no query is refused before any question is asked.
  await query('duckdb', 'trial');
  const items = Object.entries(SQL_DIALECTS).map(([dialect, label]) => ({ label, dialect: dialect as SqlDialect }));
  const picked = await window.showQuickPick(items, { title: TITLE, placeHolder: 'Which engine holds the data?' });
  const table =
    picked &&
    (await window.showInputBox({
      title: TITLE,
      prompt: 'The table to score, such as orders or sales.orders',
      value: nameOf(uri).replace(MODEL_SUFFIX, '').replaceAll('.', '_'),
    }));
  if (!picked || !table) return;
  const document = await workspace.openTextDocument({ language: 'sql', content: await query(picked.dialect, table) });
  await window.showTextDocument(document, ViewColumn.One);
}
