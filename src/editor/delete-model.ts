import { type Uri, window, workspace } from 'vscode';
import { refreshModels } from './models';
import { nameOf } from './uris';

const confirm = async (question: string, detail: string, button: string): Promise<boolean> =>
  (await window.showWarningMessage(question, { modal: true, detail }, button)) !== undefined;

export async function deleteModel(model: Uri): Promise<void> {
  const name = nameOf(model);
  if (
    !(await confirm(`Delete ${name}?`, 'You can restore it from the trash. Its data is not touched.', 'Move to Trash'))
  )
    return;
  try {
    await workspace.fs.delete(model, { useTrash: true });
  } catch (error) {
    // Remote and virtual file systems have no trash.
    if (
      !(await confirm(
        `${name} cannot be moved to the trash. Delete it for good?`,
        (error as Error).message,
        'Delete Permanently',
      ))
    )
      return;
    await workspace.fs.delete(model);
  }
  refreshModels(model);
}
