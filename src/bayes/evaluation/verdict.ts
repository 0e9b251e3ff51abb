import type { Variant } from '../variants';
import { counted, percent } from '../phrases';
import type { Evaluation } from './schema';

/** Two standard errors of the accuracy: a smaller difference may be luck. */
const luck = ({ accuracy, rows }: Evaluation): number => 2 * Math.sqrt((accuracy * (1 - accuracy)) / rows);

export const headline = ({ accuracy, baseline, folds, rows }: Evaluation): string =>
  `${percent(accuracy)} right on ${folds > 0 ? 'rows it did not learn from' : counted(rows, 'labelled row')}; always guessing the commonest class gets ${percent(baseline)}.`;

/** What the figures should warn the reader of. */
export function cautions(evaluation: Evaluation, variant: Variant): string[] {
  const { accuracy, baseline, reliability, rows, ranking } = evaluation;
  const notes: string[] = [];
  if (accuracy <= baseline + luck(evaluation)) {
    const isAhead = accuracy > baseline;
    const ranks = ranking && ranking.area > 0.7 && rows >= 100;
    notes.push(
      `The model ${isAhead ? 'may be' : 'is'} no better than guessing the commonest class: ${percent(accuracy)} right against ${percent(baseline)}${isAhead ? ' is within luck' : ''}.` +
        (ranks ? ' It does rank rows well, so a threshold other than 50% may make it useful.' : ''),
    );
  }
  const confidence = reliability.reduce((total, [size, sure]) => total + size * sure, 0) / rows;
  const isTextbook = variant !== 'auto' && variant !== 'complement';
  if (isTextbook && confidence - accuracy > Math.max(0.03, luck(evaluation))) {
    notes.push(
      `The probabilities are overconfident: the model is ${percent(confidence)} sure on average, but right ${percent(accuracy)} of the time. The Auto variant corrects for this.`,
    );
  }
  return notes;
}
