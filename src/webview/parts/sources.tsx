import type { JSX } from 'preact';
import { listed } from '../../bayes/phrases';
import { useShared } from '../context';

/** Chooses among a model's files, if it has several. */
export function SourceChoice({ onChoose }: { onChoose(source: number): void }): JSX.Element | null {
  const { model, source } = useShared();
  if (model.sources.length === 1) return null;
  return (
    <p class="question">
      File
      <select aria-label="File" value={source} onChange={(event) => onChoose(event.currentTarget.selectedIndex)}>
        {model.sources.map(({ name }, at) => (
          <option value={at}>{name}</option>
        ))}
      </select>
    </p>
  );
}

export function ChangedSources(): JSX.Element | null {
  const { model, changedSources, redo } = useShared();
  if (changedSources.length === 0) return null;
  const names = changedSources.map((source) => model.sources[source]?.name);
  return (
    <p class="banner">
      <span>
        {listed(names)} {names.length > 1 ? 'have' : 'has'} changed since the model was trained.
      </span>
      <button class="link" onClick={() => redo()}>
        Retrain
      </button>
    </p>
  );
}
