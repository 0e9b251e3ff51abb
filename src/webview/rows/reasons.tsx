import type { ComponentChildren, JSX } from 'preact';
import { useState } from 'preact/hooks';
import { counted, percent, shortened } from '../../bayes/phrases';
import { type Step, stepsTo } from '../../bayes/reasons';
import { typedRow } from '../../bayes/typed-row';
import { outputName } from '../../bayes/variants';
import { useShared } from '../context';
import { Bar, classColour, ClassName, ranked } from '../parts/classes';
import { useFirst } from '../parts/more';
import { Table } from '../parts/table';

const FIRST_STEPS = 10;
const FIRST_CLASSES = 5;

export const ADJUSTED_PRIOR = 'Where every row starts. Auto shifts the prior to suit its weighted columns.';

const signed = (push: number): string =>
  `${push >= 0.005 ? '+' : push <= -0.005 ? '−' : ''}${Number.isFinite(push) ? Math.abs(push).toFixed(2) : '∞'}`;

/** A row's probabilities, and how the prior and each column or word lead to them. */
export function Reasons({ values }: { values: (string | null)[] }): JSX.Element {
  const { model, scorer: getScorer } = useShared();
  const scorer = getScorer();
  const row = typedRow(model.columns, values);
  const { probabilities, predicted, caveats } = scorer.classify(row);
  const [label] = predicted;
  const order = ranked(probabilities);
  const [chosenRival, setRival] = useState<number>();
  const rival =
    chosenRival !== undefined && chosenRival !== label && chosenRival < order.length
      ? chosenRival
      : order.find((other) => other !== label)!;
  const [labels, moreClasses] = useFirst(
    order.length > FIRST_CLASSES + 2 ? order : [...order.keys()],
    FIRST_CLASSES,
    'classes',
  );
  const [most, setMost] = useState(FIRST_STEPS);
  const steps = stepsTo(scorer, row, label, rival, most);
  const longest = Math.max(
    1,
    ...steps.map(({ push, size }) => (size > 1 ? 0 : Math.abs(push))).filter(Number.isFinite),
  );
  const noun = outputName(model.options.variant) === 'score' ? 'Score' : 'Probability';
  const valueOf = new Map(model.columns.map(({ name }, at) => [name, values[at]]));

  function describe({ evidence, size }: Step): ComponentChildren {
    if (size === 0 && model.classes[label].offset === undefined) return 'Prior';
    if (size === 0) return <span title={ADJUSTED_PRIOR}>Prior, adjusted</span>;
    if (!evidence) {
      return (
        <button class="link" onClick={() => setMost(most * 4)}>
          {counted(size, 'weaker reason')}
        </button>
      );
    }
    const { column, word } = evidence;
    const typed = valueOf.get(column) ?? '(not given)';
    const value = word === undefined ? typed || '(missing)' : word ? `“${word}”` : '(the words it lacks)';
    return (
      <span title={`${column}: ${value}`}>
        <span class="muted">{shortened(column, 28)}</span> {shortened(value, 40)}
      </span>
    );
  }

  return (
    <div class="reasons">
      <div>
        <Table
          label={`${noun} of each class`}
          whole={<Reasons values={values} />}
          head={[<th>Class</th>, <th>{noun}</th>]}
        >
          {labels.map((other) => (
            <tr class={other === label ? 'winner' : ''}>
              <th>
                <ClassName label={other} />
              </th>
              <td class="wide" data-value={probabilities[other]}>
                <Bar label={other} share={probabilities[other]} />
              </td>
            </tr>
          ))}
        </Table>
        {moreClasses}
        {caveats[0] && <p class="muted">{scorer.notes(caveats[0]).join('; ')}</p>}
      </div>
      <div>
        <p class="question">
          Why <ClassName label={label} /> and not
          {order.length === 2 ? (
            <ClassName label={rival} />
          ) : (
            <select
              aria-label="The class to compare with"
              value={rival}
              onChange={(event) => setRival(Number(event.currentTarget.value))}
            >
              {order.map(
                (other) => other !== label && <option value={other}>{shortened(model.classes[other].name, 30)}</option>,
              )}
            </select>
          )}
        </p>
        <Table
          label="Reasons"
          class="steps"
          head={[
            <th>Evidence</th>,
            <th
              class="centred"
              title="The push, as the natural log of the odds: +0.69 doubles the odds, and −0.69 halves them"
            >
              Against · for
            </th>,
            <th class="figure" title={`${noun} of ${model.classes[label].name} with this line and those above it`}>
              So far
            </th>,
          ]}
        >
          {steps.map((step, at) => (
            <tr class={at === steps.length - 1 ? 'winner' : ''}>
              <th>{describe(step)}</th>
              <td data-value={step.push}>
                <span
                  class={step.push < 0 ? 'push against' : 'push'}
                  style={{
                    '--colour': classColour(step.push < 0 ? rival : label),
                    '--share': `${Math.min(1, Math.abs(step.push) / longest) * 50}%`,
                  }}
                >
                  {signed(step.push)}
                </span>
              </td>
              <td class="figure" data-value={step.probability}>
                {percent(step.probability)}
              </td>
            </tr>
          ))}
        </Table>
      </div>
    </div>
  );
}
