import type { RefObject } from 'preact';
import { useLayoutEffect } from 'preact/hooks';

const CELL_BUTTON = 'td > button:not(.link)';
const STEPS = new Map([
  ['ArrowUp', [-1, 0]],
  ['ArrowDown', [1, 0]],
  ['ArrowLeft', [0, -1]],
  ['ArrowRight', [0, 1]],
]);

function keepOneTabStop(table: HTMLTableElement): void {
  const buttons = [...table.querySelectorAll<HTMLElement>(CELL_BUTTON)];
  const stop = buttons.find((button) => button === document.activeElement) ?? buttons[0];
  for (const button of buttons) button.tabIndex = button === stop ? 0 : -1;
}

/** Makes a table's cells that are buttons one tab stop. Returns the key handler that moves among them. */
export function useArrowKeys(table: RefObject<HTMLTableElement | null>): (event: KeyboardEvent) => void {
  useLayoutEffect(() => keepOneTabStop(table.current!));
  return (event) => {
    const step = STEPS.get(event.key);
    const from = event.target as HTMLElement;
    if (!step || !from.matches(CELL_BUTTON)) return;
    event.preventDefault();
    const [down, across] = step;
    const [row, column] = [from.closest('tr')!.rowIndex, from.closest('td')!.cellIndex];
    // An empty cell of the confusion matrix has no button, and is passed over.
    for (let distance = 1; document.activeElement === from; distance++) {
      const cell = table.current!.rows[row + distance * down]?.cells[column + distance * across];
      if (!cell) break;
      cell.querySelector<HTMLElement>(CELL_BUTTON)?.focus();
    }
    keepOneTabStop(table.current!);
  };
}
