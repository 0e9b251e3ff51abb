import type { JSX } from 'preact';
import { percent, shortened } from '../../bayes/phrases';
import { useAnswer, useShared } from '../context';
import { ask } from '../host';
import { ClassName } from '../parts/classes';
import { useFirst } from '../parts/more';
import { Table } from '../parts/table';

const FIRST_CASES = 6;

type Case = [line: number, label: number, predicted: number, probability?: number];

/** A row's values, the most telling first, if the file is still the one that was evaluated. */
function Glance({ line }: { line: number }): JSX.Element {
  const shared = useShared();
  const place = shared.placeOf(line);
  const { value: text } = useAnswer(async () => {
    const { name } = shared.model.sources[place.source];
    if (shared.changedSources.includes(place.source)) return `In ${name}, before it changed`;
    if (place.source !== shared.source) return `In ${name}`;
    await shared.listing();
    const row = await ask('rowAt', place.line);
    const cells = shared
      .views()
      .slice(0, 8)
      .flatMap(({ column }) => {
        const value = row?.values[shared.model.columns.indexOf(column)];
        if (!value) return [];
        return column.kind === 'text' ? value : `${column.name}: ${value}`;
      });
    return shortened(cells.join(' · '), 300);
  }, [shared, line]);
  return (
    <td class="glance" title={text}>
      {text && (
        <button class="link quiet" onClick={() => shared.showRow(place)}>
          {text}
        </button>
      )}
    </td>
  );
}

export function Cases({ name, cases }: { name: string; cases: Case[] }): JSX.Element {
  const { goTo, placeOf } = useShared();
  const [shown, more] = useFirst(cases, FIRST_CASES, 'rows');
  if (cases.length === 0) return <p>None.</p>;
  return (
    <>
      <Table label={name} head={[<th class="figure">Line</th>, <th>Label</th>, <th>Predicted</th>, <th>Row</th>]}>
        {shown.map(([line, label, predicted, probability]) => (
          <tr key={line}>
            <td class="figure">
              <button class="link" title="Go to the line" onClick={() => goTo(placeOf(line))}>
                {placeOf(line).line}
              </button>
            </td>
            <td>
              <ClassName label={label} />
            </td>
            <td>
              <ClassName label={predicted} />{' '}
              {probability !== undefined && <span class="muted">({percent(probability)})</span>}
            </td>
            <Glance line={line} />
          </tr>
        ))}
      </Table>
      {more}
    </>
  );
}
