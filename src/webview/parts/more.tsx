import type { JSX } from 'preact';
import { useState } from 'preact/hooks';
import { withCommas } from '../../bayes/phrases';

/** The first items of a long list, and a button that shows more. */
export function useFirst<T>(items: T[], first: number, noun: string): [T[], JSX.Element | false] {
  const [limit, setLimit] = useState(first);
  const rest = items.length - limit;
  if (rest <= 2) return [items, false];
  const step = Math.min(rest, Math.max(limit, 50));
  return [
    items.slice(0, limit),
    <button class="link more" onClick={() => setLimit(limit + step)}>
      Show {withCommas(step)} more {noun}
      {step < rest && ` of ${withCommas(rest)}`}
    </button>,
  ];
}
