import type { JSX } from 'preact';
import type { Evaluation } from '../../bayes/evaluation/schema';
import { classMetrics } from '../../bayes/evaluation/tally';
import { cautions } from '../../bayes/evaluation/verdict';
import { counted, withCommas } from '../../bayes/phrases';
import { useShared } from '../context';
import { Verdict } from '../model/model-view';
import { Bar, ClassName } from '../parts/classes';
import { useFirst } from '../parts/more';
import { Notes } from '../parts/notes';
import { Table } from '../parts/table';
import { Cases } from './cases';
import { Comparison } from './comparison';
import { Confusion } from './confusion';
import { Reliability, Threshold } from './curves';

function PerClass({ evaluation }: { evaluation: Evaluation }): JSX.Element {
  const metrics = classMetrics(evaluation, useShared().model.classes.length);
  const [labels, more] = useFirst([...metrics.keys()], 10, 'classes');
  return (
    <section>
      <h2>Class by class</h2>
      <p class="muted">
        Precision: how often it is right when it says the class. Recall: how many of the class it finds.
      </p>
      <Table
        label="Precision and recall"
        whole={<PerClass evaluation={evaluation} />}
        head={[<th>Class</th>, <th class="figure">Rows</th>, <th>Precision</th>, <th>Recall</th>]}
      >
        {labels.map((label) => (
          <tr>
            <th>
              <ClassName label={label} />
            </th>
            <td class="figure">{withCommas(metrics[label].labelled)}</td>
            {[metrics[label].precision, metrics[label].recall].map((share) => (
              <td class="half">
                {Number.isNaN(share) ? <span class="muted">no rows</span> : <Bar label={label} share={share} />}
              </td>
            ))}
          </tr>
        ))}
      </Table>
      {more}
    </section>
  );
}

export function EvaluationView({ evaluation }: { evaluation?: Evaluation }): JSX.Element {
  const { model, predictions, redo } = useShared();
  if (!evaluation) {
    const isSkipped = model.options.folds === 0 || model.sources.length > 1;
    return (
      <section>
        <h2>Not evaluated</h2>
        <p>
          {isSkipped
            ? 'This model has not been tried on rows that it did not learn from.'
            : 'There are too few rows to hold some out and try the model on them.'}
        </p>
        {isSkipped && <button onClick={() => redo({ folds: model.options.folds || 5 })}>Retrain and Evaluate</button>}
      </section>
    );
  }
  const { logLoss, folds, rows, ranking, leastCertain, likeliestMislabelled } = evaluation;
  return (
    <>
      <div class="pair">
        <Verdict evaluation={evaluation} />
        <section class="verdict">
          <p>
            <strong>{logLoss.toFixed(3)}</strong> log-loss
          </p>
          <p class="muted">
            How surprised the model is by the true class: 0 is perfect, and sure mistakes cost most.
            {folds > 0 &&
              ` Each of ${counted(rows, 'row')} was scored by a model trained on the other ${folds - 1} of ${folds} parts.`}
          </p>
        </section>
      </div>
      <Notes notes={cautions(evaluation, model.options.variant).map((text) => ({ text }))} />
      {!predictions && <Comparison />}
      <div class={model.classes.length > 5 ? '' : 'pair'}>
        <PerClass evaluation={evaluation} />
        <Confusion evaluation={evaluation} />
      </div>
      <div class="pair">
        <Reliability evaluation={evaluation} />
        {ranking && <Threshold ranking={ranking} />}
      </div>
      <section>
        <h2>Likeliest mislabelled</h2>
        <p class="muted">The model is surest that these rows' labels are wrong. Either it or the label is mistaken.</p>
        <Cases name="Likeliest mislabelled" cases={likeliestMislabelled} />
      </section>
      <section>
        <h2>Least certain</h2>
        <p class="muted">No class stands out for these rows.</p>
        <Cases name="Least certain" cases={leastCertain} />
      </section>
    </>
  );
}
