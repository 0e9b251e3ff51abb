import type { CategoryCells } from '../../bayes/batch';
import { classFinder } from '../../bayes/classes';
import {
  emptyTally,
  mergeTallies,
  NO_LABEL,
  type Tally,
  tallyAnswers,
  UNKNOWN_LABEL,
} from '../../bayes/evaluation/tally';
import { translator } from '../../bayes/likelihoods/lookup';
import type { Classifier } from '../../bayes/model';
import { type Answers, Scorer } from '../../bayes/scorer';
import { type Incident, noIncident, record, type Rows } from '../../csv/rows';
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

const EXAMPLES = 5;

const noUnknowns = (): Unknowns => ({ ...noIncident(), examples: new Set() });

function addUnknowns(unknowns: Unknowns, line: number, count: number, examples: Iterable<string>): void {
  record(unknowns, line, count);
  for (const example of examples) if (unknowns.examples.size < EXAMPLES) unknowns.examples.add(example);
}

export interface Predicted extends Totals {
  written: Written;
  strays: Strays[];
}

interface Totals {
  /** Rows by predicted class. */
  counts: number[];
  tally: Tally;
  /** By column. */
  unseen: Unknowns[];
  unknownLabels: Unknowns;
  /** Rows that got only the prior. */
  baseless: Incident;
}

export const nothingPredicted = ({ classes, columns }: Classifier): Totals => ({
  counts: classes.map(() => 0),
  tally: emptyTally(classes.length),
  unseen: columns.map(noUnknowns),
  unknownLabels: noUnknowns(),
  baseless: noIncident(),
});

export function mergePredicted(into: Totals, from: Totals, lineOffset: number): void {
  from.counts.forEach((rows, label) => (into.counts[label] += rows));
  mergeTallies(into.tally, from.tally, lineOffset);
  record(into.baseless, from.baseless.line + lineOffset, from.baseless.count);
  const sums = [into.unknownLabels, ...into.unseen];
  [from.unknownLabels, ...from.unseen].forEach(({ line, count, examples }, at) => {
    addUnknowns(sums[at], line + lineOffset, count, examples);
  });
}

/** Makes a function that gives each code of a vocabulary of labels its class, UNKNOWN_LABEL or NO_LABEL. */
export function labelTranslator(classifier: Classifier): ReturnType<typeof translator> {
  const find = classFinder(classifier);
  return translator((label) => (label === '' ? NO_LABEL : find(label)));
}

function addAnswers(totals: Totals, { predicted, caveats }: Answers, rows: Rows, columns: (Field | undefined)[]): void {
  for (let row = 0; row < rows.count; row++) {
    totals.counts[predicted[row]]++;
    if (!caveats[row]) continue;
    const { verdict, unseen } = caveats[row]!;
    if (verdict && verdict !== 'tie') record(totals.baseless, rows.lines[row]);
    for (const at of unseen) {
      const isNew = totals.unseen[at].examples.size < EXAMPLES && columns[at]!.form !== 'words';
      addUnknowns(totals.unseen[at], rows.lines[row], 1, isNew ? [rows.value(row, columns[at]!.position)] : []);
    }
  }
}

/** Turns the labels' codes into classes, in place. */
function toClasses(
  { codes, vocabulary }: CategoryCells,
  classOf: number[],
  rows: Rows,
  unknowns: Unknowns,
): Int32Array {
  for (let row = 0; row < rows.count; row++) {
    const code = codes[row];
    codes[row] = classOf[code];
    if (codes[row] === UNKNOWN_LABEL) addUnknowns(unknowns, rows.lines[row], 1, [vocabulary.values[code]]);
  }
  return codes;
}

export const predictTask: Task<PredictSetup, Predicted> = ({ classifier, columns, target, format }) => {
  const scorer = new Scorer(classifier);
  const translate = labelTranslator(classifier);
  const lexicons = new Lexicons();
  return (rows, { spare }) => {
    const totals = nothingPredicted(classifier);
    const decoder = new BatchDecoder(rows, columns, lexicons);
    const decodeLabels = target && labelDecoder(rows, target);
    const writer = pieceWriter(format, rows, scorer, spare);
    while (rows.next()) {
      const batch = decoder.decode();
      const answers = scorer.classify(batch);
      writer?.add(batch, answers);
      addAnswers(totals, answers, rows, columns);
      const labels = decodeLabels?.();
      if (!labels) continue;
      tallyAnswers(
        totals.tally,
        answers,
        toClasses(labels, translate(labels.vocabulary), rows, totals.unknownLabels),
        rows.lines,
      );
    }
    return { ...totals, strays: decoder.strays, written: writer?.finish() };
  };
};
