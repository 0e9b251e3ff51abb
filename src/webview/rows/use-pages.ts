import { useEffect, useMemo, useState } from 'preact/hooks';
import type { Listing, PageRow } from '../../editor/protocol';
import { ask } from '../host';

const PAGE_ROWS = 100;
const PAGES_KEPT = 30;

/** Fetches the pages round the rows in view. One request runs at a time, so a fast scroll skips what it passes. */
export function usePages(
  listing: Listing,
  first: number,
  count: number,
): { rowAt(index: number): PageRow | undefined; problem?: string } {
  const cache = useMemo(
    () => ({ pages: new Map<number, PageRow[]>(), isFetching: false, problem: undefined as string | undefined }),
    [listing],
  );
  const [arrivals, setArrivals] = useState(0);
  useEffect(() => {
    const wanted = [first, first + count, first + count + PAGE_ROWS / 2, first - PAGE_ROWS / 2]
      .map((index) => Math.floor(Math.min(Math.max(index, 0), listing.rows - 1) / PAGE_ROWS))
      .find((page) => !cache.pages.has(page));
    if (wanted === undefined || wanted < 0 || cache.isFetching || cache.problem) return;
    cache.isFetching = true;
    // A view that lies across two pages gets both at once.
    const next = (wanted + 1) * PAGE_ROWS;
    const pages = next > first && next <= first + count ? [wanted, wanted + 1] : [wanted];
    void ask('page', wanted * PAGE_ROWS, pages.length * PAGE_ROWS)
      .then(
        (rows) => pages.forEach((page, at) => cache.pages.set(page, rows.slice(at * PAGE_ROWS, (at + 1) * PAGE_ROWS))),
        (error: Error) => (cache.problem = error.message),
      )
      .then(() => {
        while (cache.pages.size > PAGES_KEPT) cache.pages.delete(cache.pages.keys().next().value!);
        cache.isFetching = false;
        setArrivals((before) => before + 1);
      });
  }, [cache, first, count, arrivals]);
  return {
    rowAt: (index) => cache.pages.get(Math.floor(index / PAGE_ROWS))?.[index % PAGE_ROWS],
    problem: cache.problem,
  };
}
