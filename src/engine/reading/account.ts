import { counted, listed, quoted, withCommas } from '../../bayes/phrases';
import type { Note, Reading } from '../../bayes/provenance';
import { type Incident, record } from '../../csv/rows';
import type { Survey } from '../profile/survey';
import { addStrayWord, type Field, type Strays } from './decoder';
import type { PassSummary } from './pass';

const MAX_NOTES_OF_A_KIND = 10;

/** Where something happened, to follow "1 row" or "3 rows". */
export const where = ({ count, line }: Incident): string =>
  count === 1 ? `(line ${withCommas(line)})` : `(the first on line ${withCommas(line)})`;

export const noteOn = (incident: Incident, text: string): Note[] =>
  incident.count > 0 ? [{ text, line: incident.line }] : [];

/** The first few notes of one kind, and how many more there are. */
export function bounded(notes: Note[], kind: string): Note[] {
  const more = notes.length - MAX_NOTES_OF_A_KIND;
  if (more <= 0) return notes;
  return [...notes.slice(0, MAX_NOTES_OF_A_KIND), { text: `${counted(more, 'more note')} on ${kind} left out.` }];
}

export function mergeStrays(into: Strays[], from: Strays[], lineOffset: number): void {
  from.forEach(({ line, count, missing, words = [] }, at) => {
    record(into[at], line + lineOffset, count);
    into[at].missing += missing;
    for (const [word, times] of words) addStrayWord(into[at], word, times);
  });
}

/** The cells are not quoted, because notes are saved in the model. */
export function strayNotes(names: string[], strays: Strays[]): Note[] {
  const notes = strays.flatMap((incident, at) =>
    noteOn(
      incident,
      `Number column ${quoted(names[at])} has ${counted(incident.count, 'cell')} with no number ${where(incident)}, read as missing.`,
    ),
  );
  return bounded(notes, 'cells that are not numbers');
}

/**
 * Says how a file was read and what became of each of its lines. `unused` are whole rows that the job itself passed over, by reason.
 */
export function account(
  { table, columns, decimal, emptyLastColumns }: Survey,
  { rows, lines, irregularities }: PassSummary,
  fields: (Field | undefined)[],
  unused: [reason: string, Incident][] = [],
): { reading: Reading; notes: Note[] } {
  const { titleLines, captionLines, header, delimiter, names } = table.layout;
  const { blank, short, long, header: repeats } = irregularities;
  const titles = { count: titleLines.length + Number(table.footer === 'fence'), line: titleLines[0] };
  const totals = { count: Number(table.footer === 'totals'), line: lines };
  const skipped: typeof unused = [
    ['title, comment or fence', titles],
    ['units or descriptions', { count: captionLines.length, line: captionLines[0] }],
    ['extra cells', long],
    ['the header again', repeats],
    ['a row of totals', totals],
    ...unused,
  ];
  const numeric = fields.flatMap((field) => (field?.isNumeric ? field : []));
  const doubtful = numeric
    .filter(({ position }) => columns[position].isMarkGuessed)
    .map(({ position }) => quoted(names[position]));
  const units = numeric
    .filter(({ position, unit }) => unit && unit === columns[position].unit)
    .map(({ position, unit }) => `${unit} in ${quoted(names[position])}`);
  const [example, meaning] = decimal === '.' ? ['1,200', '1.200'] : ['1.200', '1,200'];

  const notes = [
    ...skipped.flatMap(([reason, incident]) =>
      noteOn(incident, `Skipped ${counted(incident.count, 'line')} ${where(incident)}: ${reason}.`),
    ),
    ...noteOn(short, `Padded ${counted(short.count, 'short row')} ${where(short)} with missing cells.`),
  ];
  if (table.layout.hasRowNames)
    notes.push({ text: 'The header is one cell short, so the first column is read as row names, as R writes them.' });
  if (units.length > 0)
    notes.push({ text: `Numbers are read without their unit, and are not converted: ${listed(units)}.` });
  if (doubtful.length > 0) {
    notes.push({
      text: `The decimal mark in ${listed(doubtful)} could be a point or a comma. ${example} is read as 1200 and ${meaning} as 1.2; set the decimal mark if that is wrong.`,
    });
  }
  const reading = {
    encoding: table.encoding,
    delimiter,
    header,
    decimal,
    emptyLastColumns,
    rows: unused.reduce((used, [, { count }]) => used - count, rows),
    skipped: [...skipped, ['blank', blank] as const]
      .filter(([, { count }]) => count > 0)
      .map(([reason, { count, line }]) => ({ reason, count, firstLine: line })),
  };
  return { reading, notes };
}
