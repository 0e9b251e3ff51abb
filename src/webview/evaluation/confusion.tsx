import type { JSX } from 'preact';
import { useState } from 'preact/hooks';
import type { Evaluation } from '../../bayes/evaluation/schema';
import { classMetrics } from '../../bayes/evaluation/tally';
import { counted, withCommas } from '../../bayes/phrases';
import { useShared } from '../context';
import { classColour, ClassName } from '../parts/classes';
import { useFirst } from '../parts/more';
import { Table } from '../parts/table';
import { Cases } from './cases';

const FIRST_CLASSES = 30;
/** With more classes than this, column titles are turned on their side. */
const LEVEL_TITLES = 5;

export function Confusion({ evaluation }: { evaluation: Evaluation }): JSX.Element {
  const { classes } = useShared().model;
  const [labels, more] = useFirst([...classes.keys()], FIRST_CLASSES, 'classes');
  const [chosenKey, choose] = useState<string>();
  const cells = new Map(evaluation.confusion.map((cell) => [`${cell[0]} ${cell[1]}`, cell]));
  const metrics = classMetrics(evaluation, classes.length);
  const chosen = cells.get(chosenKey ?? '');
  return (
    <section>
      <h2>What it mixes up</h2>
      <p class="muted">The confusion matrix: labels down, predictions across. Select a cell to list its rows.</p>
      <Table
        label="Confusion matrix"
        whole={<Confusion evaluation={evaluation} />}
        class={classes.length > LEVEL_TITLES ? 'matrix dense' : 'matrix'}
        head={[
          <th>Label</th>,
          labels.map((label) => (
            <th>
              <ClassName label={label} />
            </th>
          )),
        ]}
      >
        {labels.map((label) => (
          <tr>
            <th>
              <ClassName label={label} />
            </th>
            {labels.map((predicted) => {
              const key = `${label} ${predicted}`;
              const rows = cells.get(key)?.[2] ?? 0;
              const shade = {
                '--colour': classColour(predicted),
                '--share': `${12 + (38 * rows) / metrics[label].labelled}%`,
              };
              const title = `${counted(rows, 'row')} labelled ${classes[label].name}, predicted ${classes[predicted].name}`;
              return (
                <td data-value={rows}>
                  {rows > 0 && (
                    <button
                      style={shade}
                      title={title}
                      aria-label={title}
                      aria-pressed={key === chosenKey}
                      onClick={() => choose(key === chosenKey ? undefined : key)}
                    >
                      {withCommas(rows)}
                    </button>
                  )}
                </td>
              );
            })}
          </tr>
        ))}
      </Table>
      {more}
      {chosen && (
        <>
          <Cases
            key={chosenKey}
            name="Rows of the cell"
            cases={chosen[3].map((line) => [line, chosen[0], chosen[1]])}
          />
          {chosen[2] > chosen[3].length && (
            <p class="muted">
              The first {chosen[3].length} of {counted(chosen[2], 'row')} are listed.
            </p>
          )}
        </>
      )}
    </section>
  );
}
