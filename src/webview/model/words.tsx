import type { JSX } from 'preact';
import { useMemo } from 'preact/hooks';
import { tellingWords } from '../../bayes/parameters';
import { counted, withCommas } from '../../bayes/phrases';
import { type FrequencyTable, probability } from '../../bayes/tables';
import { useShared } from '../context';
import { ClassName } from '../parts/classes';
import { useFirst } from '../parts/more';
import { Table } from '../parts/table';
import { Probability } from './probability';

const WORDS_SHOWN = 10;

export function Words({ table, name }: { table: FrequencyTable; name: string }): JSX.Element {
  const { classes } = useShared().model;
  const telling = useMemo(() => tellingWords(table, classes.length, WORDS_SHOWN), [table]);
  const [labels, more] = useFirst([...classes.keys()], 6, 'classes');
  return (
    <>
      <p class="muted">The most telling of {counted(table.keys.length, 'word')}. Search to look up any other.</p>
      <div class="word-lists">
        {labels.map((label) => {
          const full = Math.max(...telling[label].map(({ row }) => probability(table, row, label)));
          return (
            <Table
              label={`Words of ${name} for ${classes[label].name}`}
              class="frequencies"
              head={[
                <th>
                  <ClassName label={label} />
                </th>,
                <th>{table.meaning}</th>,
                <th class="figure" title="How many times commoner the word is in this class than in the others">
                  Lift
                </th>,
              ]}
            >
              {telling[label].map(({ row, ratio }) => (
                <tr key={row}>
                  <th title={table.keys[row]}>{table.keys[row]}</th>
                  <Probability table={table} row={row} label={label} full={full} />
                  <td class="figure">{ratio < 10 ? ratio.toFixed(1) : withCommas(ratio)}×</td>
                </tr>
              ))}
            </Table>
          );
        })}
      </div>
      {more}
    </>
  );
}
