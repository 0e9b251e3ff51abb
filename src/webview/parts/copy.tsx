import { type JSX, type RefObject, render } from 'preact';
import { type Shared, SharedContext, useShared } from '../context';
import { ask } from '../host';
import { IsCopy } from './more';

/** A cell's `data-value` is copied in place of what it shows. */
function cellsOf(table: HTMLTableElement): string[][] {
  return Array.from(table.rows, (row) =>
    Array.from(row.cells, (cell) => cell.dataset.value ?? cell.textContent.trim()),
  );
}

/** Renders a view out of sight, with nothing cut short, and reads its first table. */
function allCellsOf(view: JSX.Element, shared: Shared): string[][] {
  const unseen = document.createElement('div');
  render(
    <SharedContext.Provider value={shared}>
      <IsCopy.Provider value={true}>{view}</IsCopy.Provider>
    </SharedContext.Provider>,
    unseen,
  );
  const cells = cellsOf(unseen.querySelector('table')!);
  render(null, unseen);
  return cells;
}

export function CopyButtons({
  table,
  whole,
}: {
  table: RefObject<HTMLTableElement | null>;
  whole?: JSX.Element;
}): JSX.Element {
  const shared = useShared();
  const copy = async (as: 'csv' | 'markdown'): Promise<void> =>
    ask('copyTable', whole ? allCellsOf(whole, shared) : cellsOf(table.current!), as);
  return (
    <span class="copy">
      Copy as
      <button class="link" aria-label="Copy as CSV" onClick={() => shared.attempt(copy('csv'))}>
        CSV
      </button>
      <button class="link" aria-label="Copy as Markdown" onClick={() => shared.attempt(copy('markdown'))}>
        Markdown
      </button>
    </span>
  );
}
