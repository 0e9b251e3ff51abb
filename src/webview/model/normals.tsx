import { areaY, line, ruleY } from '@observablehq/plot';
import type { JSX } from 'preact';
import { normalRange } from '../../bayes/parameters';
import { rounded, toSpreadOf } from '../../bayes/phrases';
import { density, type NormalTable } from '../../bayes/tables';
import { Chart } from '../parts/chart';
import { classColour, ClassName } from '../parts/classes';
import { useFirst } from '../parts/more';
import { Table } from '../parts/table';

const MAX_CURVES = 40;
const STEPS = 60;
/** One very narrow class must not flatten the rest. */
const TALLEST_TO_TYPICAL = 5;

export function Normals({ table, name }: { table: NormalTable; name: string }): JSX.Element {
  const [labels, more] = useFirst([...table.classes.keys()], 6, 'classes');
  const write = toSpreadOf(table.classes);
  const drawn = table.classes.slice(0, MAX_CURVES);
  const options = (width: number): object => {
    const peaks = drawn.map((normal) => density(normal, normal.mean)).sort((a, b) => a - b);
    const top = Math.min(peaks.at(-1)!, TALLEST_TO_TYPICAL * peaks[(peaks.length - 1) >> 1]);
    const curves = drawn.flatMap((normal, label) => {
      const points = Array.from({ length: STEPS + 1 }, (_, step) => {
        const value = normal.mean + (7 * (step / STEPS) - 3.5) * Math.sqrt(normal.variance);
        return [value, Math.min(top, density(normal, value))];
      });
      const colour = (): string => classColour(label);
      return [
        areaY(points, { x: '0', y: '1', fill: colour, fillOpacity: drawn.length > 6 ? 0.04 : 0.14 }),
        line(points, { stroke: colour, strokeWidth: 1.5 }),
      ];
    });
    return {
      margin: 4,
      marginBottom: 22,
      marginLeft: 12,
      marginRight: 12,
      color: { type: 'identity' },
      x: { domain: normalRange(drawn), ticks: width / 80, label: null },
      y: { axis: null, domain: [0, top] },
      marks: [...curves, ruleY([0], { strokeOpacity: 0.4 })],
    };
  };
  return (
    <>
      <Chart label={`The bell curve of ${name} in each class`} height={120} options={options} inputs={[table]} />
      <Table
        label={`Parameters of ${name}`}
        whole={<Normals table={table} name={name} />}
        head={[
          <th>Class</th>,
          <th class="figure">Mean</th>,
          <th class="figure" title="Standard deviation: the usual distance from the mean">
            Std. deviation
          </th>,
          <th class="figure">Rows</th>,
        ]}
      >
        {labels.map((label) => {
          const { mean, variance, count } = table.classes[label];
          const deviation = Math.sqrt(variance);
          return (
            <tr
              title={count === 0 ? "This class has no value here, so it borrows the whole column's curve." : undefined}
            >
              <th>
                <ClassName label={label} />
              </th>
              <td class="figure" data-value={mean}>
                {write(mean)}
              </td>
              <td class="figure" data-value={deviation}>
                {write(deviation)}
              </td>
              <td class="figure muted">{rounded(count)}</td>
            </tr>
          );
        })}
      </Table>
      {more}
    </>
  );
}
