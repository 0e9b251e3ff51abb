import { type LabelledBatch, MISSING, type Vocabulary } from '../../bayes/batch';
import { MAX_LABELS, tooManyClasses } from '../../bayes/classes';
import { ModelError } from '../../bayes/model-error';
import { quoted } from '../../bayes/phrases';
import { isUnlabelled } from '../../csv/cells';
import { noIncident, record, type Rows } from '../../csv/rows';
import { BatchDecoder, type Field, labelDecoder, noStrays, numberDecoder } from '../reading/decoder';
import type { Lexicons } from '../reading/lexicon';

/** Where the columns of a training file are. */
export interface TrainingFields {
  target: Field & { name: string };
  weight?: Field & { name: string };
  /** In the model's order. */
  columns: (Field | undefined)[];
}

/** Reads batches of the rows that teach something. A row's label is its code among `labels`, less one. */
export class LabelledReader {
  readonly decoder: BatchDecoder;
  readonly unlabelled = noIncident();
  readonly weightless = noIncident();
  readonly labels: Vocabulary;
  private readonly decodeLabels: ReturnType<typeof labelDecoder>;
  private readonly weights: Float64Array;

  constructor(
    private readonly rows: Rows,
    private readonly fields: TrainingFields,
    lexicons?: Lexicons,
  ) {
    this.decoder = new BatchDecoder(rows, fields.columns, lexicons);
    this.decodeLabels = labelDecoder(rows, fields.target);
    this.labels = this.decodeLabels().vocabulary;
    this.weights = fields.weight ? rows.numbers(fields.weight.position) : new Float64Array(rows.capacity).fill(1);
  }

  /** The current batch of `rows`. */
  read(): LabelledBatch {
    const { rows, fields } = this;
    if (fields.weight) this.dropWeightless(fields.weight);
    const { codes } = this.decodeLabels();
    const classes = this.labels.values.length - 1;
    if (classes > MAX_LABELS) throw tooManyClasses(fields.target.name);
    if (codes.subarray(0, rows.count).includes(MISSING)) this.dropUnlabelled(codes);
    for (let row = 0; row < rows.count; row++) codes[row]--;
    const { columns } = this.decoder.decode();
    return { rows: rows.count, lines: rows.lines, columns, classes, labels: codes, weights: this.weights };
  }

  private dropUnlabelled(codes: Int32Array): void {
    let kept = 0;
    this.rows.keep((row) => {
      const isLabelled = codes[row] !== MISSING;
      if (isLabelled) codes[kept++] = codes[row];
      else record(this.unlabelled, this.rows.lines[row]);
      return isLabelled;
    });
  }

  private dropWeightless(field: Field & { name: string }): void {
    const { rows } = this;
    const weights = numberDecoder(rows, field, noStrays())().numbers;
    rows.keep((row) => {
      if (weights[row] > 0 && weights[row] < 1e100) return true;
      const lacksLabel = isUnlabelled(rows.value(row, this.fields.target.position));
      if (weights[row] !== 0 && !lacksLabel) {
        throw new ModelError(
          `The weight in column ${quoted(field.name)} must be a number of 0 or more.`,
          rows.lines[row],
        );
      }
      record(lacksLabel ? this.unlabelled : this.weightless, rows.lines[row]);
      return false;
    });
  }
}
