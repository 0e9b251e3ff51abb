import { createContext, type JSX } from 'preact';
import { useContext, useState } from 'preact/hooks';
import { withCommas } from '../../bayes/phrases';

const MAX_ROWS_COPIED = 10_000;

/** True in a view that is rendered only to be copied. */
export const IsCopy = createContext(false);

/** The first items of a long list, and a button that shows more. */
export function useFirst<T>(items: T[], first: number, noun: string): [T[], JSX.Element | false] {
  const [limit, setLimit] = useState(first);
  const isCopy = useContext(IsCopy);
  if (isCopy && items.length > MAX_ROWS_COPIED)
    throw new Error(`At most ${withCommas(MAX_ROWS_COPIED)} ${noun} can be copied. The model file has them all.`);
  const rest = items.length - limit;
  if (rest <= 2 || isCopy) return [items, false];
  const step = Math.min(rest, Math.max(limit, 50));
  return [
    items.slice(0, limit),
    <button class="link more" onClick={() => setLimit(limit + step)}>
      Show {withCommas(step)} more {noun}
      {step < rest && ` of ${withCommas(rest)}`}
    </button>,
  ];
}
