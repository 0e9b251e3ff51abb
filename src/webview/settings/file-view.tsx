import type { JSX } from 'preact';
import type { ReadingChoices } from '../../bayes/options';
import { counted, withCommas } from '../../bayes/phrases';
import { useAnswer, useShared } from '../context';
import { ask } from '../host';
import { Notes } from '../parts/notes';
import { Table } from '../parts/table';
import { Choice, Setting, YES_OR_NO } from './fields';

const PREVIEW_ROWS = 5;
const DELIMITERS: [string, string][] = [
  [',', 'Comma'],
  [';', 'Semicolon'],
  ['\t', 'Tab'],
  ['|', 'Pipe'],
  [' ', 'Spaces'],
];

/** The choices, with the current value among them even if it is an unusual one. */
const including = (choices: [string, string][], value: string): [string, string][] =>
  choices.some(([choice]) => choice === value) ? choices : [...choices, [value, value]];

function Preview(): JSX.Element {
  const shared = useShared();
  const { value, problem } = useAnswer(
    async () => ({ listing: await shared.listing(), rows: await ask('page', 0, PREVIEW_ROWS) }),
    [shared.listing],
  );
  if (!value) return <p class="muted">{problem ?? 'Reading the rows…'}</p>;
  return (
    <Table label="Preview" head={[<th class="figure">Line</th>, value.listing.names.map((name) => <th>{name}</th>)]}>
      {value.rows.map(({ line, cells }) => (
        <tr>
          <td class="figure muted">{line}</td>
          {cells.map((cell) => (
            <td title={cell}>{cell}</td>
          ))}
        </tr>
      ))}
    </Table>
  );
}

/** How the file was read, with a way to change each choice. */
export function FileView(): JSX.Element {
  const { model, predictions, choices, redo, goTo, placeOf, source } = useShared();
  const { reading } = predictions ?? model.sources[source];
  const { value: encodings = [] } = useAnswer(() => ask('encodings'), []);
  const settings: [
    name: string,
    help: string,
    value: string,
    choices: [string, string][],
    change: (value: string) => ReadingChoices,
  ][] = [
    [
      'Encoding',
      'How the text was saved.',
      choices.encoding ?? reading.encoding,
      encodings.map(({ name, title }) => [name, title]),
      (encoding) => ({ encoding }),
    ],
    [
      'Separator',
      'What stands between cells.',
      choices.delimiter ?? reading.delimiter,
      DELIMITERS,
      (delimiter) => ({ delimiter }),
    ],
    [
      'Header',
      'Whether the first row holds names.',
      String(choices.header ?? reading.header),
      YES_OR_NO,
      (value) => ({ header: value === 'true' }),
    ],
    [
      'Decimal mark',
      'For numbers that read both ways.',
      choices.decimal ?? reading.decimal,
      [
        ['.', 'Point (1.5)'],
        [',', 'Comma (1,5)'],
      ],
      (value) => ({ decimal: value as '.' }),
    ],
    [
      'Skip bad rows',
      'Those with extra cells.',
      String(choices.skipBadRows ?? false),
      YES_OR_NO,
      (value) => ({ skipBadRows: value === 'true' }),
    ],
  ];
  return (
    <>
      <section>
        <h2>How {predictions?.dataName ?? model.sources[source].name} was read</h2>
        <div class="fields">
          {settings.map(([name, help, value, options, choose]) => (
            <Setting name={name} help={help}>
              <Choice
                label={name}
                value={value}
                choices={including(options, value)}
                onChange={(chosen) => redo({}, choose(chosen))}
              />
            </Setting>
          ))}
        </div>
      </section>
      <section>
        <h2>{counted(reading.rows, 'row')} used</h2>
        {reading.skipped.length === 0 && <p class="muted">No line was skipped.</p>}
        {reading.skipped.length > 0 && (
          <Table label="Lines skipped" head={[<th>Skipped for</th>, <th class="figure">Lines</th>, <th>First</th>]}>
            {reading.skipped.map(({ reason, count, firstLine }) => (
              <tr>
                <th>{reason}</th>
                <td class="figure">{withCommas(count)}</td>
                <td class="wide">
                  <button class="link" onClick={() => goTo({ source, line: firstLine })}>
                    Line {withCommas(firstLine)}
                  </button>
                </td>
              </tr>
            ))}
          </Table>
        )}
        <Notes
          notes={(predictions ?? model).notes.filter(({ line }) => line && placeOf(line).source === source)}
          first={10}
        />
      </section>
      <section>
        <h2>First rows</h2>
        <Preview />
      </section>
    </>
  );
}
