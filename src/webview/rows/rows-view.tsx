import type { JSX } from 'preact';
import { useEffect, useState } from 'preact/hooks';
import { percent, withCommas } from '../../bayes/phrases';
import type { Predictions } from '../../editor/protocol';
import { useAnswer, useShared } from '../context';
import { ask } from '../host';
import { ClassName, ranked, StackedBar } from '../parts/classes';
import { Notes } from '../parts/notes';
import { Grid } from './grid';
import { Reasons } from './reasons';

const CLASSES_NAMED = 6;

function Outcome({ predictions: { counts, rows, evaluation, notes } }: { predictions: Predictions }): JSX.Element {
  const order = counts.length > CLASSES_NAMED ? ranked(counts) : [...counts.keys()];
  return (
    <section class="outcome" aria-label="Predicted classes">
      <StackedBar shares={counts.map((count) => count / rows)} order={order} />
      <p>
        {order.slice(0, CLASSES_NAMED).map((label) => (
          <span>
            <ClassName label={label} /> <span class="muted">{withCommas(counts[label])}</span>
          </span>
        ))}
        {evaluation && <strong>{percent(evaluation.accuracy)} match the file's labels</strong>}
      </p>
      <Notes notes={notes} first={1} />
    </section>
  );
}

interface Properties {
  /** The selected row's line. */
  line?: number;
  onSelect(line: number | undefined): void;
}

export function RowsView({ line, onSelect }: Properties): JSX.Element {
  const shared = useShared();
  const { predictions, tryChanges } = shared;
  const { value: listing, problem } = useAnswer(shared.listing, [shared.listing]);
  const { value: row } = useAnswer(
    () =>
      listing && line !== undefined
        ? ask('rowAt', line).then((found) => found && { ...found, line, model: shared.model })
        : undefined,
    [listing, line],
  );
  const [selected, setSelected] = useState<number>();
  // A row asked for by its line, from another view.
  useEffect(() => setSelected((index) => index ?? row?.index), [row]);
  const close = (): void => {
    setSelected(undefined);
    onSelect(undefined);
  };

  useEffect(() => {
    const onKey = ({ key }: KeyboardEvent): unknown => key === 'Escape' && close();
    addEventListener('keydown', onKey);
    return () => removeEventListener('keydown', onKey);
  }, []);

  if (problem)
    return (
      <p class="banner" role="alert">
        The rows cannot be shown. {problem}
      </p>
    );
  if (!listing) return <p class="muted">Reading the rows…</p>;
  return (
    <>
      {predictions && <Outcome predictions={predictions} />}
      <Grid listing={listing} selected={selected} onMove={setSelected} onSelect={(chosen) => onSelect(chosen.line)} />
      {row && line !== undefined && row.model === shared.model && (
        <aside class="detail" aria-label="Reasons">
          <div class="section-head">
            <h2>Line {withCommas(row.line)}</h2>
            <span class="actions">
              <button class="link" onClick={() => tryChanges(row.values)}>
                What if…
              </button>
              <button class="link" onClick={close}>
                Close
              </button>
            </span>
          </div>
          {shared.model.columns.map(
            ({ kind }, at) => kind === 'text' && row.values[at] && <p class="row-text">{row.values[at]}</p>,
          )}
          <Reasons values={row.values} />
        </aside>
      )}
    </>
  );
}
