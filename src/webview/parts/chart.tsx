import { plot, type PlotOptions } from '@observablehq/plot';
import type { JSX } from 'preact';
import { useEffect, useRef, useState } from 'preact/hooks';

interface Properties {
  label: string;
  height: number;
  options(width: number): PlotOptions;
  /** It is drawn again when one of these changes. */
  inputs: unknown[];
}

/** A plot that follows its container's width, and is drawn only once it is near the screen. */
export function Chart({ label, height, options, inputs }: Properties): JSX.Element {
  const container = useRef<HTMLDivElement>(null);
  const [width, setWidth] = useState(0);
  useEffect(() => {
    const element = container.current!;
    const resized = new ResizeObserver(() => setWidth(element.clientWidth));
    const neared = new IntersectionObserver(
      (entries) => entries.some((entry) => entry.isIntersecting) && resized.observe(element),
      {
        root: element.closest('main'),
        rootMargin: '300px',
      },
    );
    neared.observe(element);
    return () => [resized, neared].forEach((observer) => observer.disconnect());
  }, []);
  useEffect(() => {
    if (width === 0) return;
    const drawing = plot({ width, height, ...options(width) });
    // The content security policy allows no inline style sheet; ours has the same rules.
    drawing.querySelector('style')?.remove();
    container.current!.replaceChildren(drawing);
  }, [width, ...inputs]);
  return <div ref={container} class="chart" role="img" aria-label={label} style={{ height: `${height}px` }} />;
}
