import type { JSX } from 'preact';
import { useState } from 'preact/hooks';
import { priorOf } from '../../bayes/classes';
import { parseOptions } from '../../bayes/options';
import { type Kind, KINDS, RECIPES, type Variant, VARIANTS } from '../../bayes/variants';
import { useShared } from '../context';
import { ask } from '../host';
import { ClassName } from '../parts/classes';
import { useFirst } from '../parts/more';
import { folded, Search } from '../parts/search';
import { Table } from '../parts/table';
import { Choice, NumberField, Setting, YES_OR_NO } from './fields';
import { Score } from './score';

const NUMBER_SETTINGS = [
  ['alpha', 'Smoothing (alpha)', 'Added to every count, so that a value never seen in a class does not rule it out.'],
  ['varSmoothing', 'Variance smoothing', "This share of a column's variance is added to each class's."],
  ['binarize', 'Threshold', 'Every number is on above this. If empty: above 0, or the higher of two values.'],
] as const;

function Prior(): JSX.Element {
  const {
    model,
    options: { prior },
    redo,
  } = useShared();
  const given = new Map(typeof prior === 'string' ? [] : prior);
  const shares = priorOf(model);
  const [labels, more] = useFirst([...shares.keys()], 10, 'classes');
  const setShare = (name: string, value: string): void => {
    given.delete(name);
    if (value !== '') given.set(name, Number(value));
    // With every class fixed, no single change could keep the sum at 1; the oldest entry gives way.
    redo({ prior: [...given].slice(given.size === shares.length ? 1 : 0) });
  };
  return (
    <>
      <Setting name="Prior" help="Each class's probability before any column is looked at.">
        <Choice
          label="Prior"
          value={typeof prior === 'string' ? prior : 'given'}
          choices={[
            ['frequency', 'As in the data'],
            ['uniform', 'The same for every class'],
            ['given', 'Given for each class'],
          ]}
          onChange={(value) => redo({ prior: value === 'given' ? [] : (value as 'uniform') })}
        />
      </Setting>
      {typeof prior !== 'string' && (
        <div class="setting">
          <span class="muted">Classes left empty share the rest.</span>
          {labels.map((label) => {
            const { name } = model.classes[label];
            return (
              <label class="question">
                <NumberField
                  label={`Prior of ${name}`}
                  value={String(given.get(name) ?? '')}
                  placeholder={shares[label].toFixed(3)}
                  onChange={(value) => setShare(name, value)}
                />
                <ClassName label={label} />
              </label>
            );
          })}
          {more}
        </div>
      )}
    </>
  );
}

function Columns(): JSX.Element {
  const {
    model: { columns },
    options,
    redo,
  } = useShared();
  const chosen = new Map(options.kinds);
  const [search, setSearch] = useState('');
  const [shown, more] = useFirst(
    columns.filter(({ name }) => folded(name).includes(folded(search))),
    40,
    'columns',
  );
  const setKind = (name: string, kind: string): void =>
    redo({
      kinds: [...new Map(chosen).set(name, kind as Kind)],
      weight: options.weight === name ? undefined : options.weight,
    });
  return (
    <section>
      <div class="section-head">
        <h2>Columns</h2>
        {columns.length > 10 && <Search label="Search columns" value={search} onInput={setSearch} />}
      </div>
      <Table label="Columns" whole={<Columns />} head={[<th>Column</th>, <th>Kind</th>, <th>Use</th>]}>
        {shown.map(({ name, kind, leftOut }) => (
          <tr key={name}>
            <th title={name}>{name}</th>
            <td data-value={kind}>
              <Choice
                label={`Kind of ${name}`}
                value={chosen.get(name) ?? kind}
                choices={KINDS.map((known) => [known, known])}
                onChange={(value) => setKind(name, value)}
              />
            </td>
            <td class="wide prose muted">{leftOut ? `Left out. ${leftOut}` : 'In use'}</td>
          </tr>
        ))}
      </Table>
      {more}
    </section>
  );
}

export function SettingsView(): JSX.Element {
  const { options, redo, attempt } = useShared();
  const { settings, suits } = RECIPES[options.variant];
  const defaults = parseOptions({});
  return (
    <div class="pair">
      <section>
        <h2>
          Model <span class="muted">a change retrains it</span>
        </h2>
        <Score />
        <Setting name="Variant" help={`${suits}.`}>
          <Choice
            label="Variant"
            value={options.variant}
            choices={VARIANTS.map((variant) => [variant, RECIPES[variant].title])}
            onChange={(variant) => redo({ variant: variant as Variant })}
          />
        </Setting>
        {options.variant === 'auto' && <p class="muted">Auto chooses its own smoothing.</p>}
        {NUMBER_SETTINGS.filter(([key]) => settings.includes(key)).map(([key, name, help]) => (
          <Setting key={key} name={name} help={help}>
            <NumberField
              label={name}
              value={String(options[key] ?? '')}
              onChange={(value) => redo({ [key]: value === '' ? defaults[key] : Number(value) })}
            />
          </Setting>
        ))}
        {settings.includes('norm') && (
          <Setting name="Normalise the weights" help="Keeps classes with longer texts from dominating.">
            <Choice
              label="Normalise the weights"
              value={String(options.norm)}
              choices={YES_OR_NO}
              onChange={(value) => redo({ norm: value === 'true' })}
            />
          </Setting>
        )}
        {settings.includes('prior') && <Prior />}
        <Setting name="Keep case" help="Whether Lyon and LYON are different values.">
          <Choice
            label="Keep case"
            value={String(options.keepCase)}
            choices={YES_OR_NO}
            onChange={(value) => redo({ keepCase: value === 'true' })}
          />
        </Setting>
        <p class="actions">
          <button class="secondary" onClick={() => redo()}>
            Retrain
          </button>
          <button class="secondary" onClick={() => attempt(ask('act', 'update'))}>
            Add Rows from a File…
          </button>
          <button class="secondary" onClick={() => attempt(ask('act', 'openText'))}>
            Open as JSON
          </button>
        </p>
      </section>
      <Columns />
    </div>
  );
}
