import type { ComponentChildren, JSX } from 'preact';
import { useRef } from 'preact/hooks';
import { CopyButtons } from './copy';
import { useArrowKeys } from './use-arrow-keys';

interface Properties {
  label: string;
  head: ComponentChildren;
  children: ComponentChildren;
  class?: string;
  /** For a table that is cut short: the view that makes it, so that all of it can be copied. */
  whole?: JSX.Element;
}

/** A table that scrolls sideways when it must, and can be copied. */
export function Table({ label, head, children, class: style, whole }: Properties): JSX.Element {
  const table = useRef<HTMLTableElement>(null);
  const onKeyDown = useArrowKeys(table);
  return (
    <div class="table">
      <div class="sideways">
        <table ref={table} aria-label={label} class={style} onKeyDown={onKeyDown}>
          <thead>
            <tr>{head}</tr>
          </thead>
          <tbody>{children}</tbody>
        </table>
      </div>
      <CopyButtons table={table} whole={whole} />
    </div>
  );
}
