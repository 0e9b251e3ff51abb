import { classFinder } from '../../bayes/classes';
import { emptyTally, NO_LABEL, type Tally, tallyAnswers, UNKNOWN_LABEL } from '../../bayes/evaluation/tally';
import { translator } from '../../bayes/likelihoods/lookup';
import type { Classifier } from '../../bayes/model';
import { Scorer } from '../../bayes/scorer';
import { type Incident, noIncident, record } from '../../csv/rows';
import { BatchDecoder, type Field, labelDecoder, type Strays } from '../reading/decoder';
import { Lexicons } from '../reading/lexicon';
import type { Task } from '../reading/pass';
import { type Format, pieceWriter, type Written } from './formats';

export interface PredictSetup {
  classifier: Classifier;
  columns: (Field | undefined)[];
  target?: Field;
  format: Format;
}

/** Values that the model does not know, with the first few as examples. */
export interface Unknowns extends Incident {
  examples: Set<string>;
}

export const noUnknowns = (): Unknowns => ({ ...noIncident(), examples: new Set() });

export function addUnknowns(unknowns: Unknowns, line: number, count: number, examples: Iterable<string>): void {
  record(unknowns, line, count);
  for (const example of examples) if (unknowns.examples.size < 5) unknowns.examples.add(example);
}

export interface Predicted {
  written: Written;
  /** Rows by predicted class. */
  counts: number[];
  tally: Tally;
  strays: Strays[];
  /** By column. */
  unseen: Unknowns[];
  unknownLabels: Unknowns;
  /** Rows that got only the prior. */
  baseless: Incident;
}

export const nothingPredicted = ({ classes, columns }: Classifier): Omit<Predicted, 'written' | 'strays'> => ({
  counts: classes.map(() => 0),
  tally: emptyTally(classes.length),
  unseen: columns.map(noUnknowns),
  unknownLabels: noUnknowns(),
  baseless: noIncident(),
});

/** Makes a function that gives each code of a vocabulary of labels its class, UNKNOWN_LABEL or NO_LABEL. */
export function labelTranslator(classifier: Classifier): ReturnType<typeof translator> {
  const find = classFinder(classifier);
  return translator((label) => (label === '' ? NO_LABEL : find(label)));
}

export const predictTask: Task<PredictSetup, Predicted> = ({ classifier, columns, target, format }) => {
  const scorer = new Scorer(classifier);
  const translate = labelTranslator(classifier);
  const lexicons = new Lexicons();
  return (rows) => {
    const result = nothingPredicted(classifier);
    const decoder = new BatchDecoder(rows, columns, lexicons);
    const decodeLabels = target && labelDecoder(rows, target);
    const writer = pieceWriter(format, rows, scorer);
    while (rows.next()) {
      const batch = decoder.decode();
      const answers = scorer.classify(batch);
      writer?.add(batch, answers);
      for (let row = 0; row < batch.rows; row++) {
        result.counts[answers.predicted[row]]++;
        const caveats = answers.caveats[row];
        if (!caveats) continue;
        if (caveats.verdict && caveats.verdict !== 'tie') record(result.baseless, batch.lines[row]);
        for (const at of caveats.unseen) {
          const isNew = result.unseen[at].examples.size < 5 && columns[at]!.form !== 'words';
          addUnknowns(result.unseen[at], batch.lines[row], 1, isNew ? [rows.value(row, columns[at]!.position)] : []);
        }
      }
      if (!decodeLabels) continue;
      const { codes, vocabulary } = decodeLabels();
      const classOf = translate(vocabulary);
      for (let row = 0; row < batch.rows; row++) {
        const code = codes[row];
        codes[row] = classOf[code];
        if (codes[row] === UNKNOWN_LABEL)
          addUnknowns(result.unknownLabels, batch.lines[row], 1, [vocabulary.values[code]]);
      }
      tallyAnswers(result.tally, answers, codes, batch.lines);
    }
    return { ...result, strays: decoder.strays, written: writer?.finish() };
  };
};
