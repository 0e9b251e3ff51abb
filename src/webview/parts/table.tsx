import type { ComponentChildren, JSX } from 'preact';
import { useRef } from 'preact/hooks';
import { useShared } from '../context';
import { ask } from '../host';

/** A cell's `data-value` is copied in place of what it shows. */
function cellsOf(table: HTMLTableElement): string[][] {
  return Array.from(table.rows, (row) =>
    Array.from(row.cells, (cell) => cell.dataset.value ?? cell.textContent.trim()),
  );
}

export function CopyButtons({ table }: { table: () => HTMLTableElement | null }): JSX.Element {
  const { attempt } = useShared();
  const copy = (as: 'csv' | 'markdown'): void => attempt(ask('copyTable', cellsOf(table()!), as));
  return (
    <span class="copy">
      Copy as
      <button class="link" aria-label="Copy as CSV" onClick={() => copy('csv')}>
        CSV
      </button>
      <button class="link" aria-label="Copy as Markdown" onClick={() => copy('markdown')}>
        Markdown
      </button>
    </span>
  );
}

interface Properties {
  label: string;
  head: ComponentChildren;
  children: ComponentChildren;
  class?: string;
}

/** A table that scrolls sideways when it must, and can be copied. */
export function Table({ label, head, children, class: style }: Properties): JSX.Element {
  const table = useRef<HTMLTableElement>(null);
  return (
    <div class="table">
      <div class="sideways">
        <table ref={table} aria-label={label} class={style}>
          <thead>
            <tr>{head}</tr>
          </thead>
          <tbody>{children}</tbody>
        </table>
      </div>
      <CopyButtons table={() => table.current} />
    </div>
  );
}
