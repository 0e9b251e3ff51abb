import type { JSX } from 'preact';
import { useEffect, useRef, useState } from 'preact/hooks';
import type { ColumnView, TermView } from '../../bayes/parameters';
import { useShared } from '../context';
import type { Reveal } from '../panel';
import { Tabs } from '../parts/tabs';
import { BinsChart, Frequencies } from './frequencies';
import { Normals } from './normals';
import { Words } from './words';

const WEIGHT_MEANING =
  'How much this table counts. Columns that say the same thing share their weight; 0 means that it adds nothing.';
/** With more classes than this, a table of them needs the full width. */
const CLASSES_IN_A_CARD = 4;

const titleOf = ({ table, term }: TermView): string =>
  `${table.shape === 'normal' ? 'Bell curves' : 'Ranges'} · weight ${(term.weight ?? 1).toFixed(2)}`;

function Parameters({ view: { table }, name, query }: { view: TermView; name: string; query: string }): JSX.Element {
  if (table.shape === 'normal') return <Normals table={table} name={name} />;
  if (table.shape === 'words' && query === '') return <Words table={table} name={name} />;
  return (
    <>
      {table.shape === 'bins' && <BinsChart table={table} name={name} />}
      <Frequencies table={table} name={name} query={query} />
    </>
  );
}

interface Properties {
  view: ColumnView;
  strongest: number;
  /** Shows only the values and words that hold this. */
  query: string;
  reveal?: Reveal;
}

export function ColumnCard({ view: { column, terms, strength }, strongest, query, reveal }: Properties): JSX.Element {
  const { classes } = useShared().model;
  // Bell curves are the easier to read, so they come first unless they hardly count.
  const appeal = ({ table, term }: TermView): number => (term.weight ?? 1) * (table.shape === 'normal' ? 4 : 1);
  const ordered = terms.toReversed().sort((a, b) => appeal(b) - appeal(a));
  const [chosen, choose] = useState(0);
  const shown = ordered[chosen] ?? ordered[0];
  const card = useRef<HTMLElement>(null);
  useEffect(() => reveal && card.current!.scrollIntoView({ block: 'start' }), [reveal]);

  const isWide = column.kind === 'text' || (classes.length > CLASSES_IN_A_CARD && shown.table.shape !== 'normal');
  const titles = ordered.map(titleOf);
  return (
    <article ref={card} class={`card${isWide ? ' across' : ''}${reveal ? ' revealed' : ''}`} aria-label={column.name}>
      <div class="card-head">
        <h3 title={column.name}>{column.name}</h3>
        <span class="muted" title={shown.term.weight === undefined ? undefined : WEIGHT_MEANING}>
          {column.kind}
          {terms.length === 1 && shown.term.weight !== undefined && ` · weight ${shown.term.weight.toFixed(2)}`}
        </span>
        <span
          class="strength"
          title="How much it tells of the class, beside the most telling column"
          style={{ '--share': `${(100 * strength) / strongest || 0}%` }}
        />
      </div>
      {terms.length > 1 && (
        <div title={WEIGHT_MEANING}>
          <Tabs
            class="switch"
            label={`Tables of ${column.name}`}
            names={titles}
            chosen={titleOf(shown)}
            onChoose={(title) => choose(titles.indexOf(title))}
          />
        </div>
      )}
      <Parameters view={shown} name={column.name} query={query} />
    </article>
  );
}
