import { calibrate, classesIn } from '../auto/calibrate';
import { type LabelledBatch, pickRows } from '../batch';
import { countBatch, prepareColumns, settleColumns } from '../counting';
import { stratifiedFolds } from '../folds';
import { type Classifier, contextOf, withTerms } from '../model';
import { Scorer } from '../scorer';
import { emptyTally, type Tally, tallyAnswers } from './tally';

const MIN_ROWS = 10;

export const canCrossValidate = ({ rows }: LabelledBatch, folds: number): boolean => rows >= Math.max(MIN_ROWS, folds);

/** Learns everything afresh from rows in memory, keeping only the names, kinds and options of `like`. */
export function learn(like: Classifier, batch: LabelledBatch): Classifier {
  const { options } = like;
  const columns = withTerms(like.columns, options);
  const classifier = { options, columns, classes: classesIn(batch, like.classes) };
  prepareColumns(columns, batch);
  countBatch(columns, batch);
  settleColumns(columns, contextOf(classifier));
  if (options.variant === 'auto') calibrate(classifier, batch);
  return classifier;
}

/** Scores one fold with a model that has seen none of its rows, in its counts, bins or weights. */
export function scoreFold(like: Classifier, sample: LabelledBatch, fold: number): Tally {
  const folds = stratifiedFolds(sample, like.options.folds);
  const held = pickRows(sample, folds[fold]);
  const others = folds.flatMap((rows, at) => (at === fold ? [] : rows));
  const answers = new Scorer(learn(like, pickRows(sample, others))).classify(held);
  const tally = emptyTally(sample.classes);
  tallyAnswers(tally, answers, held.labels, held.lines);
  return tally;
}
