import type { RefObject } from 'preact';
import { useLayoutEffect, useRef, useState } from 'preact/hooks';

export const ROW_HEIGHT = 24;
export const HEAD_HEIGHT = 28;
/** Browsers cannot lay out an element as tall as millions of rows, so past this the scroll bar is scaled. */
const MAX_HEIGHT = 4_000_000;

export interface Scroll {
  container: RefObject<HTMLDivElement | null>;
  /** Of the element that gives the scroll bar its length. */
  height: number;
  /** The first row in view, with a fraction. */
  position: number;
  /** How many rows fit. */
  fit: number;
  onScroll(): void;
  onWheel(event: WheelEvent): void;
  bringIntoView(row: number): void;
}

export function useScroll(rows: number): Scroll {
  const container = useRef<HTMLDivElement>(null);
  const [fit, setFit] = useState(20);
  const [position, setPosition] = useState(0);
  /** Where the scroll bar was last put from here; it is too coarse to read the position back from. */
  const placed = useRef({ top: -1, position: 0 });
  const isScaled = rows * ROW_HEIGHT > MAX_HEIGHT;
  const measure = (): number => (container.current!.clientHeight - HEAD_HEIGHT) / ROW_HEIGHT;
  const travel = (): number => Math.max(1, container.current!.scrollHeight - container.current!.clientHeight);
  const last = (): number => Math.max(0, rows - measure());

  useLayoutEffect(() => {
    const observer = new ResizeObserver(() => container.current && setFit(measure()));
    observer.observe(container.current!);
    return () => observer.disconnect();
  }, []);

  function moveTo(wanted: number): void {
    const next = Math.min(Math.max(wanted, 0), last());
    container.current!.scrollTop = (next / last()) * travel() || 0;
    placed.current = { top: container.current!.scrollTop, position: next };
    setPosition(next);
  }

  return {
    container,
    height: Math.min(rows * ROW_HEIGHT, MAX_HEIGHT) + HEAD_HEIGHT,
    position: Math.min(position, Math.max(0, rows - fit)),
    fit,
    onScroll() {
      const top = container.current!.scrollTop;
      if (top === placed.current.top) return;
      placed.current = { top, position: Math.min(1, top / travel()) * last() };
      setPosition(placed.current.position);
    },
    onWheel(event) {
      if (!isScaled || event.shiftKey || Math.abs(event.deltaX) > Math.abs(event.deltaY)) return;
      event.preventDefault();
      moveTo(placed.current.position + event.deltaY / ROW_HEIGHT);
    },
    bringIntoView(row) {
      const { position: first } = placed.current;
      const distance = Math.max(first - row, row + 1 - first - measure());
      if (distance > measure()) moveTo(row - measure() / 2);
      else if (distance > 0) moveTo(row < first ? row : row + 1 - measure());
    },
  };
}
