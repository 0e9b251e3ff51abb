import { countBatch, countLabels, countsOf } from '../../bayes/counting';
import { type Counts, emptyCounts } from '../../bayes/counts';
import { blankColumns, type Column } from '../../bayes/model';
import type { Incident, Rows } from '../../csv/rows';
import { categoryDecoder, type Field, type Strays } from '../reading/decoder';
import { Lexicons } from '../reading/lexicon';
import type { Task } from '../reading/pass';
import { LabelledReader, type TrainingFields } from './labelled';
import { type PackedKeys, packKeys } from './packed-keys';

export interface CountSetup {
  columns: Column[];
  fields: TrainingFields;
  /** Columns that looked empty in the glimpse, in case they are not. */
  watched: (Field & { name: string })[];
}

export interface Counted {
  /** The labels, as a table of one column. */
  labels: Counts;
  /** The counts of categories and words come without their keys, which are in `packed`, by column. */
  counts: Counts[][];
  packed: (PackedKeys | undefined)[];
  strays: Strays[];
  unlabelled: Incident;
  weightless: Incident;
  /** Some values of each watched column. */
  sighted: string[][];
}

export const MAX_SIGHTED = 1000;

export const countTask: Task<CountSetup, Counted> = (setup) => {
  const lexicons = new Lexicons();
  return (rows) => countPiece(setup, rows, lexicons);
};

function countPiece(setup: CountSetup, rows: Rows, lexicons: Lexicons): Counted {
  const columns = blankColumns(setup.columns);
  const reader = new LabelledReader(rows, setup.fields, lexicons);
  const watchers = setup.watched.map((field) => categoryDecoder(rows, field));
  const sighted = watchers.map((): string[] => []);
  const labels = emptyCounts();
  while (rows.next()) {
    const batch = reader.read();
    countBatch(columns, batch);
    labels.keys = reader.labels.values.slice(1);
    countLabels(labels, batch);
    watchers.forEach((decode, at) => {
      const { codes, vocabulary } = decode();
      for (let row = 0; row < batch.rows && sighted[at].length < MAX_SIGHTED; row++) {
        if (codes[row] > 0) sighted[at].push(vocabulary.values[codes[row]]);
      }
    });
  }
  labels.lines = reader.labels.lines.slice(1);
  const { decoder, unlabelled, weightless } = reader;
  const packed = setup.fields.columns.map((field) =>
    field && field.form !== 'numbers' ? packKeys(lexicons.of(field.position)) : undefined,
  );
  const counts = countsOf(columns).map((terms, at) =>
    packed[at] ? terms.map((term) => ({ ...term, keys: [] })) : terms,
  );
  return { labels, counts, packed, strays: decoder.strays, unlabelled, weightless, sighted };
}
