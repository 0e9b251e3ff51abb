import type { JSX } from 'preact';
import { useState } from 'preact/hooks';
import { RECIPES } from '../../bayes/variants';
import type { Comparison as Result } from '../../editor/protocol';
import { useShared } from '../context';
import { ask } from '../host';
import { Bar } from '../parts/classes';
import { Table } from '../parts/table';

const lossOf = (result: Result): number => ('logLoss' in result ? result.logLoss : Number.MAX_VALUE);

export function Comparison(): JSX.Element {
  const { model, attempt, redo } = useShared();
  const [results, setResults] = useState<Result[] | 'running'>();
  const compare = (): void => {
    setResults('running');
    const comparing = ask('compare');
    comparing.then(setResults, () => setResults(undefined));
    attempt(comparing);
  };
  if (!Array.isArray(results)) {
    return (
      <p>
        <button class="secondary" disabled={results === 'running'} onClick={compare}>
          {results === 'running' ? 'Comparing…' : 'Compare All Variants'}
        </button>
      </p>
    );
  }
  return (
    <section>
      <h2>
        All variants <span class="muted">on the same folds, best probabilities first</span>
      </h2>
      <Table label="Variants" head={[<th>Variant</th>, <th>Accuracy</th>, <th class="figure">Log-loss</th>, <th />]}>
        {[...results]
          .sort((a, b) => lossOf(a) - lossOf(b))
          .map((result) => {
            const { variant } = result;
            const { title, suits } = RECIPES[variant];
            const isInUse = variant === model.options.variant;
            return (
              <tr class={isInUse ? 'winner' : ''}>
                <th title={suits}>{title}</th>
                {'unfit' in result ? (
                  [<td class="muted wide prose">{result.unfit}</td>, <td />, <td />]
                ) : (
                  <>
                    <td class="wide">
                      <Bar share={result.accuracy} />
                    </td>
                    <td class="figure">{result.logLoss.toFixed(3)}</td>
                    <td data-value="">
                      {isInUse ? (
                        'In use'
                      ) : (
                        <button class="link" aria-label={`Use ${title}`} onClick={() => redo({ variant })}>
                          Use
                        </button>
                      )}
                    </td>
                  </>
                )}
              </tr>
            );
          })}
      </Table>
    </section>
  );
}
