import { Diagnostic, DiagnosticSeverity, Disposable, languages, Range, type Uri, workspace } from 'vscode';
import type { Note } from '../bayes/provenance';

const SOURCE = 'Naive Bayes';
const collection = languages.createDiagnosticCollection(SOURCE);

/** Puts the notes that have a line in the Problems panel. The engine has bounded their number. */
export function showNotes(uri: Uri, notes: Note[]): void {
  const diagnostics = notes.flatMap(({ text, line }) => {
    if (!line) return [];
    const range = new Range(line - 1, 0, line - 1, 1000);
    return Object.assign(new Diagnostic(range, text, DiagnosticSeverity.Information), { source: SOURCE });
  });
  collection.set(uri, diagnostics);
}

/** An edit moves the lines, so it clears the file's notes. */
export const watchNotes = (): Disposable =>
  Disposable.from(
    collection,
    workspace.onDidChangeTextDocument(({ document, contentChanges }) => {
      if (contentChanges.length > 0 && collection.has(document.uri)) collection.delete(document.uri);
    }),
  );
