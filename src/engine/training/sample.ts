import { type LabelledBatch, pickRows } from '../../bayes/batch';
import { classFinder } from '../../bayes/classes';
import type { Classifier } from '../../bayes/model';
import { seededRandom } from '../../bayes/random';
import { Block } from '../../csv/block';
import { isNumber } from '../../csv/numbers';
import { readRecords } from '../../csv/records';
import { Rows } from '../../csv/rows';
import { formatCell } from '../../csv/writer';
import type { Crew } from '../crew';
import { withMarks } from '../profile/fields';
import type { Survey } from '../profile/survey';
import type { Task } from '../reading/pass';
import { LabelledReader } from './labelled';
import { inFile, type Part } from './parts';
import { type Plan, setupFor } from './plan';

const MAX_ROWS = 50_000;
const MIN_ROWS = 300;
const MAX_CELLS = 600_000;
const MAX_BYTES = 8 * 2 ** 20;
const MAX_SCORES = 5_000_000;

export interface SampledRow {
  text: string;
  line: number;
  /** The rows with the lowest lots are kept. */
  lot: number;
}

const lowest = (rows: SampledRow[], most: number): SampledRow[] => rows.sort((a, b) => a.lot - b.lot).slice(0, most);

/** Keeps each row whose lot is below the chance, or the `most` lowest if the file has far more rows than it seemed to. */
export const sampleTask: Task<{ chance: number; most: number }, SampledRow[]> =
  ({ chance, most }) =>
  (rows, piece) => {
    const { width, delimiter, quotes } = rows.shape;
    const random = seededRandom(piece.start % 2 ** 31);
    let sampled: SampledRow[] = [];
    let bar = chance;
    while (rows.next()) {
      for (let row = 0; row < rows.count; row++) {
        const lot = random();
        if (lot >= bar) continue;
        const raw = rows.block.text(rows.bounds[row * rows.stride], rows.bounds[row * rows.stride + width] - 1);
        // Quoted afresh, since a stray quote could pair with one in the next sampled row.
        const requoted = (_: unknown, column: number): string => `"${rows.value(row, column).replaceAll('"', '""')}"`;
        const text = quotes && raw.includes('"') ? Array.from({ length: width }, requoted).join(delimiter) : raw;
        sampled.push({ text, line: rows.lines[row], lot });
      }
      if (sampled.length > 2 * most) bar = (sampled = lowest(sampled, most))[most - 1].lot;
    }
    return sampled;
  };

/** All rows of a small file; a bounded, seeded sample from across a large one, which gets `share` of the bound. */
async function sampleFile(
  { table, estimatedRows }: Survey,
  share: number,
  crew: Crew,
): Promise<[SampledRow[], lines: number]> {
  const rowBytes = (table.end - table.start) / estimatedRows;
  const bound = Math.max(MIN_ROWS, Math.min(MAX_ROWS, MAX_CELLS / table.shape.width, MAX_BYTES / rowBytes));
  const most = Math.ceil(share * Math.floor(bound));
  let sample: SampledRow[] = [];
  const { lines } = await crew.pass(
    'sample',
    table,
    { chance: (1.3 * most) / estimatedRows, most },
    {
      consume(rows, { lineOffset }) {
        for (const row of rows) sample.push({ ...row, line: row.line + lineOffset });
        if (sample.length > 2 * most) sample = lowest(sample, most);
      },
    },
  );
  return [(sample.length > most ? lowest(sample, most) : sample).sort((a, b) => a.line - b.line), lines];
}

/** A row of another file as the first would have written it, so that all the sample is one table. */
function rewritten(text: string, from: Part, to: Part): string {
  const [{ cells }] = readRecords(Block.of(text), from.survey.table.shape);
  const { delimiter, quotes } = to.survey.table.shape;
  const written = [...to.positions].map(([name, place]) => {
    const position = from.positions.get(name) ?? -1;
    const cell = cells[position]?.trim() ?? '';
    const isSwapped = isNumber(cell) && from.survey.columns[position].mark !== to.survey.columns[place].mark;
    const value = isSwapped ? cell.replace(/[.,]/g, (mark) => (mark === '.' ? ',' : '.')) : cell;
    return formatCell(value, { delimiter, quotes, verbatim: true });
  });
  return written.join(delimiter);
}

export async function drawSample(parts: Part[], crew: Crew): Promise<SampledRow[]> {
  const allRows = parts.reduce((rows, { survey }) => rows + survey.estimatedRows, 0);
  const sample: SampledRow[] = [];
  let linesBefore = 0;
  for (const [at, part] of parts.entries()) {
    crew.stage('Sampling rows', 0.25, parts.length - at);
    const [rows, lines] = await inFile(part.data, () =>
      sampleFile(part.survey, part.survey.estimatedRows / allRows, crew),
    );
    for (const row of rows)
      sample.push(at === 0 ? row : { ...row, text: rewritten(row.text, part, parts[0]), line: row.line + linesBefore });
    linesBefore += lines;
  }
  return sample;
}

export interface DecodedSample {
  batch: LabelledBatch;
  labels: string[];
}

export function decodeSample(sample: SampledRow[], first: Part, plan: Plan): DecodedSample {
  const { fields } = setupFor(first, plan);
  const block = Block.of(sample.map(({ text }) => text).join('\n'));
  const rows = new Rows(
    block,
    { ...withMarks(first.survey.table, fields).shape, headerLine: undefined },
    sample.length,
  );
  const reader = new LabelledReader(rows, fields);
  rows.next();
  sample.forEach(({ line }, row) => (rows.lines[row] = line));
  return { batch: reader.read(), labels: reader.labels.values.slice(1) };
}

/** The sample with its labels numbered as the classifier's classes are. */
export function alignSample({ batch, labels }: DecodedSample, classifier: Classifier): LabelledBatch {
  const classOf = labels.map(classFinder(classifier));
  const classes = classifier.classes.length;
  const aligned = { ...batch, classes, labels: batch.labels.subarray(0, batch.rows).map((label) => classOf[label]) };
  const step = Math.ceil((batch.rows * classes) / MAX_SCORES);
  const random = seededRandom(batch.rows);
  const rows = Array.from({ length: batch.rows }, (_, row) => row);
  return pickRows(
    aligned,
    rows.filter((row) => aligned.labels[row] >= 0 && random() * step < 1),
  );
}
