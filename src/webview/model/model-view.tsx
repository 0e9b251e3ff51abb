import type { JSX } from 'preact';
import { useEffect, useLayoutEffect, useMemo, useState } from 'preact/hooks';
import { priorOf } from '../../bayes/classes';
import type { Evaluation } from '../../bayes/evaluation/schema';
import type { ColumnView } from '../../bayes/parameters';
import { percent, withCommas } from '../../bayes/phrases';
import { softmax, startOf } from '../../bayes/scorer';
import { useShared } from '../context';
import type { Reveal } from '../panel';
import { Bar, ClassName } from '../parts/classes';
import { useFirst } from '../parts/more';
import { Notes } from '../parts/notes';
import { folded, Search } from '../parts/search';
import { Table } from '../parts/table';
import { ADJUSTED_PRIOR } from '../rows/reasons';
import { ColumnCard } from './column-card';

const FIRST_CARDS = 12;

export function Verdict({ evaluation, onDetails }: { evaluation: Evaluation; onDetails?: () => void }): JSX.Element {
  const { accuracy, baseline, folds, rows } = evaluation;
  return (
    <section class="verdict" aria-label="Verdict">
      <p>
        <strong>{percent(accuracy)}</strong> right on{' '}
        {folds > 0 ? 'rows it did not learn from' : `${withCommas(rows)} labelled rows`}
      </p>
      <div class="gauge" style={{ '--share': `${accuracy * 100}%`, '--mark': `${baseline * 100}%` }} />
      <p class="muted">
        Always guessing the commonest class gets {percent(baseline)}.{' '}
        {onDetails && (
          <button class="link" onClick={onDetails}>
            See the evaluation
          </button>
        )}
      </p>
    </section>
  );
}

function Classes(): JSX.Element {
  const { model } = useShared();
  const prior = priorOf(model);
  const [labels, more] = useFirst([...prior.keys()], 8, 'classes');
  const adjusted = model.classes[0].offset === undefined ? undefined : softmax(startOf(model));
  return (
    <section>
      <Table
        label="Classes"
        whole={<Classes />}
        head={[
          <th>Class</th>,
          <th class="figure">Rows</th>,
          <th title="A class's probability before any column is looked at">Prior probability</th>,
          adjusted && (
            <th class="figure" title={ADJUSTED_PRIOR}>
              Adjusted
            </th>
          ),
        ]}
      >
        {labels.map((label) => (
          <tr>
            <th>
              <ClassName label={label} />
            </th>
            <td class="figure">{withCommas(model.classes[label].count)}</td>
            <td class="wide">
              <Bar label={label} share={prior[label]} />
            </td>
            {adjusted && <td class="figure muted">{percent(adjusted[label])}</td>}
          </tr>
        ))}
      </Table>
      {more}
      {model.options.variant === 'complement' && <p class="muted">Complement gives every class the same start.</p>}
    </section>
  );
}

const hasKey = ({ terms }: ColumnView, query: string): boolean =>
  terms.some(
    ({ table }) =>
      (table.shape === 'values' || table.shape === 'words') &&
      table.keys.some((key) => key.toLowerCase().includes(query)),
  );

function Parameters({ reveal }: { reveal?: Reveal }): JSX.Element {
  const all = useShared().views();
  const [search, setSearch] = useState('');
  const query = folded(search);
  const isNamed = ({ column }: ColumnView): boolean => folded(column.name).includes(query);
  const matches = useMemo(
    () => [...all.filter(isNamed), ...all.filter((view) => !isNamed(view) && hasKey(view, query))],
    [all, query],
  );
  const [first, more] = useFirst(matches, FIRST_CARDS, 'columns');
  const revealed = query === '' ? all.find(({ column }) => column.name === reveal?.column) : undefined;
  const shown = revealed && !first.includes(revealed) ? [revealed, ...first] : first;
  useLayoutEffect(() => setSearch(''), [reveal]);
  return (
    <section>
      <div class="section-head">
        <h2>
          What each column says <span class="muted">most telling first</span>
        </h2>
        <Search label="Search columns, values and words" value={search} onInput={setSearch} />
      </div>
      <div class="cards">
        {shown.map((view) => (
          <ColumnCard
            key={view.column.name}
            view={view}
            strongest={all[0].strength}
            query={isNamed(view) ? '' : query}
            reveal={view === revealed ? reveal : undefined}
          />
        ))}
      </div>
      {matches.length === 0 && <p class="muted">No column, value or word matches.</p>}
      {more}
    </section>
  );
}

function LeftOut({ reveal }: { reveal?: Reveal }): JSX.Element | null {
  const all = useShared().model.columns.filter(({ leftOut }) => leftOut);
  const [columns, more] = useFirst(all, 10, 'columns');
  useEffect(() => {
    if (all.some(({ name }) => name === reveal?.column)) document.getElementById('left-out')?.scrollIntoView();
  }, [reveal]);
  if (all.length === 0) return null;
  return (
    <section id="left-out">
      <h2>Left out</h2>
      <Table label="Columns left out" whole={<LeftOut />} head={[<th>Column</th>, <th>Why</th>]}>
        {columns.map(({ name, leftOut }) => (
          <tr>
            <th>{name}</th>
            <td class="wide prose">{leftOut}</td>
          </tr>
        ))}
      </Table>
      {more}
    </section>
  );
}

export function ModelView({ reveal, onEvaluation }: { reveal?: Reveal; onEvaluation(): void }): JSX.Element {
  const { evaluation, notes } = useShared().model;
  return (
    <>
      <div class="pair">
        {evaluation && <Verdict evaluation={evaluation} onDetails={onEvaluation} />}
        <Classes />
      </div>
      <Notes notes={notes} />
      <Parameters reveal={reveal} />
      <LeftOut reveal={reveal} />
    </>
  );
}
