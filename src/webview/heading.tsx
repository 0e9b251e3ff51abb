import type { JSX } from 'preact';
import { type Model, rowsOf } from '../bayes/model';
import { counted, listed } from '../bayes/phrases';
import { RECIPES } from '../bayes/variants';
import type { Content } from '../editor/protocol';
import { ask } from './host';

export function Heading({ content, model }: { content: Content; model: Model }): JSX.Element {
  const { predictions, modelName } = content;
  const { title } = RECIPES[model.options.variant];
  const rows = rowsOf(model.classes);
  const sources = listed(
    model.sources.map(({ name }) => name),
    3,
  );
  return predictions ? (
    <div class="heading">
      <div>
        <h1>
          {model.target} <span class="muted">for {predictions.dataName}</span>
        </h1>
        <p class="muted">
          {counted(predictions.rows, 'row')}, predicted by{' '}
          <button class="link" onClick={() => ask('act', 'openReport')}>
            {modelName}
          </button>
        </p>
      </div>
      <button class="secondary" title={predictions.outputName} onClick={() => ask('act', 'openText')}>
        Open the File
      </button>
    </div>
  ) : (
    <div class="heading">
      <div>
        <h1>{model.target}</h1>
        <p class="muted">
          {title} naive Bayes, from {counted(rows, 'row')} of {sources}
        </p>
      </div>
      <span class="actions">
        <button class="link" title="Score a table where it lives" onClick={() => ask('act', 'exportSql')}>
          Export SQL…
        </button>
        <button onClick={() => ask('act', 'predict')}>Predict a File…</button>
      </span>
    </div>
  );
}
