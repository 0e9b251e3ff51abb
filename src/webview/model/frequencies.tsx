import { line, ruleY } from '@observablehq/plot';
import type { JSX } from 'preact';
import { useMemo } from 'preact/hooks';
import { sum } from '../../bayes/counts';
import { valueName } from '../../bayes/outline';
import { rowsToShow } from '../../bayes/parameters';
import { percent } from '../../bayes/phrases';
import { type FrequencyTable, probability } from '../../bayes/tables';
import { RECIPES } from '../../bayes/variants';
import { useShared } from '../context';
import { Chart } from '../parts/chart';
import { classColour, ClassName } from '../parts/classes';
import { useFirst } from '../parts/more';
import { Table } from '../parts/table';
import { Probability } from './probability';

const FIRST_ROWS = 8;
const FIRST_CLASSES = 30;

interface Properties {
  table: FrequencyTable;
  name: string;
}

/** A row for each value and a column for each class; the bars in the cells are its plot. */
export function Frequencies({ table, name, query }: Properties & { query: string }): JSX.Element {
  const { classes, options } = useShared().model;
  const uncounted =
    1 - sum(classes.map((_, label) => table.fraction(0, label)[2])) / sum(classes.map(({ weight }) => weight));
  const all = useMemo(
    () =>
      rowsToShow(table, classes.length, FIRST_ROWS + 2).filter((row) => table.keys[row].toLowerCase().includes(query)),
    [table, query],
  );
  const [rows, more] = useFirst(all, FIRST_ROWS, table.shape === 'bins' ? 'ranges' : table.shape);
  const [labels, moreClasses] = useFirst([...classes.keys()], FIRST_CLASSES, 'classes');
  const largest = rows.reduce(
    (most, row) => Math.max(most, ...labels.map((label) => probability(table, row, label))),
    0,
  );
  return (
    <>
      <Table
        label={`Parameters of ${name}`}
        class="frequencies"
        whole={<Frequencies table={table} name={name} query={query} />}
        head={[
          <th title="Each cell has the probability, then the count. Select one to see its working.">
            {table.meaning}
          </th>,
          labels.map((label) => (
            <th>
              <ClassName label={label} />
            </th>
          )),
        ]}
      >
        {rows.map((row) => (
          <tr key={row}>
            <th class={table.keys[row] === '' ? 'muted' : ''} title={table.keys[row]}>
              {valueName(table.keys[row])}
            </th>
            {labels.map((label) => (
              <Probability table={table} row={row} label={label} full={largest > 0.25 ? 1 : largest} />
            ))}
          </tr>
        ))}
      </Table>
      {more} {moreClasses}
      {table.shape === 'values' && RECIPES[options.variant].dropsOneOffs && uncounted > 1e-6 && (
        <p class="muted">The shares leave out values that occur only once: {percent(uncounted)} of the rows.</p>
      )}
    </>
  );
}

/** Each class's share of each range, which shows where a number favours which class. */
export function BinsChart({ table, name }: Properties): JSX.Element {
  const { classes } = useShared().model;
  const options = (width: number): object => {
    const rows = [...table.keys.keys()].filter((row) => table.keys[row] !== '');
    const totals = rows.map((row) => classes.reduce((total, _, label) => total + probability(table, row, label), 0));
    const step = Math.ceil(rows.length / (width / 70));
    return {
      margin: 4,
      marginBottom: 22,
      marginLeft: 34,
      marginRight: 16,
      color: { type: 'identity' },
      x: {
        domain: [0, rows.length],
        ticks: rows.map((_, at) => at).filter((at) => at > 0 && at % step === 0),
        tickFormat: (at: number) => table.keys[rows[at - 1]].split(' ').at(-1),
        label: null,
      },
      y: { domain: [0, 1], ticks: [0, 0.5, 1], tickFormat: '%', grid: true, tickSize: 0, label: null },
      marks: [
        ...classes.slice(0, FIRST_CLASSES).map((_, label) => {
          const shares = rows.map((row, at) => probability(table, row, label) / totals[at]);
          const points = [...shares, shares.at(-1)].map((share, at) => [at, share]);
          return line(points, { curve: 'step-after', stroke: () => classColour(label), strokeWidth: 1.5 });
        }),
        ruleY([0], { strokeOpacity: 0.4 }),
      ],
    };
  };
  return <Chart label={`Which class each range of ${name} favours`} height={120} options={options} inputs={[table]} />;
}
