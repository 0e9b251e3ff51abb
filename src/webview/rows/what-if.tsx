import type { JSX } from 'preact';
import { useMemo, useState } from 'preact/hooks';
import { formOf } from '../../bayes/model';
import { valueName } from '../../bayes/outline';
import { type ColumnView, rowsToShow } from '../../bayes/parameters';
import { percent, rounded } from '../../bayes/phrases';
import { typedRow } from '../../bayes/typed-row';
import { useShared } from '../context';
import { ClassName, StackedBar } from '../parts/classes';
import { useFirst } from '../parts/more';
import { folded, Search } from '../parts/search';
import { Reasons } from './reasons';

const FIRST_FIELDS = 24;
const MAX_SUGGESTIONS = 200;
const MAX_CHOICES = 30;

interface FieldProperties {
  view: ColumnView;
  id: string;
  /** As in `Typed`. */
  value: string | null;
  onInput(value: string | null): void;
}

function Input({ view: { column, terms }, id, value, onInput }: FieldProperties): JSX.Element {
  const classes = useShared().model.classes.length;
  const common = {
    id,
    value: value ?? '',
    onInput: (event: Event) => onInput((event.currentTarget as HTMLInputElement).value || null),
  };
  const hinted = (hint: string): string => (value === '' ? '(missing)' : hint);
  const { table } = terms.at(-1)!;
  const known = useMemo(
    () =>
      table.shape === 'values'
        ? rowsToShow(table, classes, MAX_SUGGESTIONS)
            .slice(0, MAX_SUGGESTIONS)
            .map((row) => table.keys[row])
            .filter(Boolean)
        : [],
    [table],
  );
  if (formOf(column) === 'words') return <textarea rows={3} placeholder={hinted('Type a text')} {...common} />;
  if (formOf(column) === 'numbers') {
    const means = table.shape === 'normal' ? table.classes.map(({ mean }) => mean) : [];
    const hint =
      means.length > 0 ? `averages ${rounded(Math.min(...means))} to ${rounded(Math.max(...means))}` : 'a number';
    return <input type="number" step="any" placeholder={hinted(hint)} {...common} />;
  }
  if (known.length <= MAX_CHOICES) {
    const choices = [...new Set([null, ...known, '', value])];
    return (
      <select
        id={id}
        value={choices.indexOf(value)}
        onInput={(event) => onInput(choices[event.currentTarget.selectedIndex])}
      >
        {choices.map((choice, at) => (
          <option value={at}>{choice === null ? '(not given)' : valueName(choice)}</option>
        ))}
      </select>
    );
  }
  return (
    <>
      <input list={`${id}-values`} placeholder={hinted('Type a value')} {...common} />
      <datalist id={`${id}-values`}>
        {known.map((choice) => (
          <option value={choice} />
        ))}
      </datalist>
    </>
  );
}

/** What has been typed, by column. `''` is a missing cell; null, or no entry, leaves the column out. */
type Typed = ReadonlyMap<string, string | null>;

export function WhatIf({ typed, onType }: { typed: Typed; onType(typed: Typed): void }): JSX.Element {
  const { model, views, scorer } = useShared();
  const values = model.columns.map(({ name }) => typed.get(name) ?? null);
  const {
    predicted: [label],
    probabilities,
  } = scorer().classify(typedRow(model.columns, values));
  const [search, setSearch] = useState('');
  const matches = useMemo(
    () => views().filter(({ column }) => folded(column.name).includes(folded(search))),
    [views, search],
  );
  const [shown, more] = useFirst(matches, FIRST_FIELDS, 'columns');
  return (
    <div class="what-if">
      <section>
        <p class="pinned labelled-stack">
          <strong>{percent(probabilities[label])}</strong>
          <ClassName label={label} />
          <StackedBar shares={[...probabilities]} />
        </p>
        <div class="section-head">
          <h2>Try a row</h2>
          <button class="link" onClick={() => onType(new Map())}>
            Clear
          </button>
        </div>
        {views().length > FIRST_FIELDS && <Search label="Search columns" value={search} onInput={setSearch} />}
        <div class="fields">
          {shown.map((view, at) => {
            const { name, kind } = view.column;
            return (
              <div key={name} class={kind === 'text' ? 'field across' : 'field'}>
                <label for={`field-${at}`} title={name}>
                  {name}
                </label>
                <Input
                  view={view}
                  id={`field-${at}`}
                  value={typed.get(name) ?? null}
                  onInput={(value) => onType(new Map(typed).set(name, value))}
                />
              </div>
            );
          })}
        </div>
        {more}
        <p class="muted">A field that is not given is no evidence. To start from a real row, select it under Rows.</p>
      </section>
      <section aria-label="Answer">
        <Reasons values={values} />
      </section>
    </div>
  );
}
