import type { JSX } from 'preact';
import { useEffect, useRef } from 'preact/hooks';
import { percent, withCommas } from '../../bayes/phrases';
import { outputName } from '../../bayes/variants';
import type { Listing, PageRow } from '../../editor/protocol';
import { useShared } from '../context';
import { Bar, ClassName, StackedBar } from '../parts/classes';
import { CopyButtons } from '../parts/copy';
import { usePages } from './use-pages';
import { HEAD_HEIGHT, ROW_HEIGHT, useScroll } from './use-scroll';

/** With more classes than this, their probabilities share one bar. */
const BARS_IN_A_ROW = 5;
const CHARACTER_WIDTH = 7.2;

/** Japanese and Chinese characters are twice as wide. */
const widthOf = (texts: string[], least: number, most: number): number =>
  Math.min(
    most,
    Math.max(least, ...texts.map((text) => text.replace(/[\u2e80-\uffdc]/g, '..').length * CHARACTER_WIDTH + 20)),
  );

function Cells({ row }: { row: PageRow }): JSX.Element {
  const { goTo, source } = useShared();
  const { line, label, predicted, probabilities, cells, notes } = row;
  const goToLine = (event: Event): void => {
    event.stopPropagation();
    goTo({ source, line });
  };
  return (
    <>
      <td class="figure">
        <button class="link" tabIndex={-1} title={`Go to line ${line}`} onClick={goToLine}>
          {line}
        </button>
      </td>
      <td
        class={label >= 0 && label !== predicted ? 'wrong' : ''}
        title={label >= 0 && label !== predicted ? "Differs from the row's label" : undefined}
      >
        <ClassName label={predicted} />
      </td>
      {probabilities.length <= BARS_IN_A_ROW ? (
        probabilities.map((share, other) => (
          <td>
            <Bar label={other} share={share} />
          </td>
        ))
      ) : (
        <td>
          <span class="labelled-stack">
            <span>{percent(probabilities[predicted])}</span>
            <StackedBar shares={probabilities} />
          </span>
        </td>
      )}
      {cells.map((cell) => (
        <td title={cell}>{cell}</td>
      ))}
      <td class="muted" title={notes.join('; ')}>
        {notes.join('; ')}
      </td>
    </>
  );
}

interface Properties {
  listing: Listing;
  /** The selected row's index. */
  selected?: number;
  onSelect(row: PageRow): void;
  onMove(index: number): void;
}

/** A table of any number of rows, of which only those in view exist. */
export function Grid({ listing, selected, onSelect, onMove }: Properties): JSX.Element {
  const { model, goTo, source } = useShared();
  const { classes } = model;
  const scroll = useScroll(listing.rows);
  const first = Math.floor(scroll.position);
  const count = Math.min(Math.ceil(scroll.fit) + 1, listing.rows - first);
  const { rowAt, problem } = usePages(listing, first, count);
  const table = useRef<HTMLTableElement>(null);

  const current = selected === undefined ? undefined : rowAt(selected);
  useEffect(() => void (selected !== undefined && scroll.bringIntoView(selected)), [selected, scroll.fit]);
  useEffect(() => current && onSelect(current), [current?.line]);

  // Widths come from the first rows seen, and then stay, so that columns do not jump.
  const sample = useRef<PageRow[]>([]);
  if (sample.current.length === 0)
    sample.current = Array.from({ length: 50 }, (_, at) => rowAt(first + at) ?? []).flat();
  const names = classes.map(({ name }) => `...${name}`);
  const widths = [
    widthOf([`${listing.rows}0`], 46, 110),
    widthOf(names, 84, 170) + 10,
    ...(classes.length <= BARS_IN_A_ROW ? names.map(() => widthOf(names, 78, 100)) : [170]),
    ...listing.names.map((name, at) =>
      widthOf([name, ...sample.current.map(({ cells }) => cells[at] ?? '')], 48, listing.names.length > 3 ? 240 : 560),
    ),
    220,
  ];

  const onKeyDown = (event: KeyboardEvent): void => {
    if (event.key === 'Enter' && current) return goTo({ source, line: current.line });
    const page = Math.floor(scroll.fit);
    const steps = { ArrowDown: 1, ArrowUp: -1, PageDown: page, PageUp: -page, Home: -Infinity, End: Infinity };
    if (!Object.hasOwn(steps, event.key)) return;
    event.preventDefault();
    onMove(Math.min(Math.max((selected ?? first - 1) + steps[event.key as keyof typeof steps], 0), listing.rows - 1));
  };
  const onClick = (row: PageRow): void => {
    onMove(row.index);
    goTo({ source, line: row.line }, true);
  };

  return (
    <>
      {problem && (
        <p class="banner problem" role="alert">
          {problem}
        </p>
      )}
      <div
        ref={scroll.container}
        class="grid"
        role="grid"
        aria-label="Rows"
        aria-rowcount={listing.rows + 1}
        aria-activedescendant={current && `row-${current.index}`}
        tabIndex={0}
        onScroll={scroll.onScroll}
        onWheel={scroll.onWheel}
        onKeyDown={onKeyDown}
      >
        <div style={{ height: `${scroll.height}px`, width: `${widths.reduce((a, b) => a + b)}px` }}>
          <div class="window" style={{ height: `min(100%, ${scroll.fit * ROW_HEIGHT + HEAD_HEIGHT}px)` }}>
            <table ref={table} role="presentation">
              <thead>
                <tr role="row">
                  {[
                    'Line',
                    'Predicted',
                    ...(classes.length <= BARS_IN_A_ROW
                      ? classes.map((_, label) => <ClassName label={label} />)
                      : [outputName(model.options.variant) === 'score' ? 'Scores' : 'Probabilities']),
                    ...listing.names,
                    'Notes',
                  ].map((title, at) => (
                    <th role="columnheader" class={at === 0 ? 'figure' : ''} style={{ width: `${widths[at]}px` }}>
                      {title}
                    </th>
                  ))}
                </tr>
              </thead>
              <tbody style={{ transform: `translateY(${(first - scroll.position) * ROW_HEIGHT}px)` }}>
                {Array.from({ length: count }, (_, at) => {
                  const index = first + at;
                  const row = rowAt(index);
                  return (
                    <tr
                      key={index}
                      id={`row-${index}`}
                      role="row"
                      aria-rowindex={index + 2}
                      aria-selected={index === selected}
                      onClick={() => row && onClick(row)}
                    >
                      {row ? <Cells row={row} /> : <td class="figure muted">…</td>}
                    </tr>
                  );
                })}
              </tbody>
            </table>
          </div>
        </div>
      </div>
      <p class="grid-foot muted">
        <span>
          Rows {withCommas(first + 1)} to{' '}
          {withCommas(Math.min(listing.rows, Math.ceil(scroll.position + scroll.fit - 0.01)))} of{' '}
          {withCommas(listing.rows)}.
          {listing.hiddenColumns > 0 && ` ${withCommas(listing.hiddenColumns)} more columns are not shown.`}
          {selected === undefined && ' Select one to see why.'}
        </span>
        <CopyButtons table={table} />
      </p>
    </>
  );
}
