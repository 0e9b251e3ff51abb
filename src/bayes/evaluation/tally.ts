import type { Answers } from '../scorer';
import { addScore, mergeScores, noScores, rank, type Scores } from './ranking';
import type { Case, Evaluation } from './schema';

const LEAST_PROBABILITY = 1e-15;
const LINES_IN_A_CELL = 200;
const LINES_IN_ALL = 5000;
const LIST_LENGTH = 25;
const BINS = 10;

/** The cases with the lowest keys so far; `bar` is the key that a new one has to beat. */
interface Shortlist {
  entries: { key: number; item: Case }[];
  bar: number;
}

/** What an evaluation is made from. Tallies of different rows add up. */
export interface Tally {
  classes: number;
  rows: number;
  loss: number;
  unknownLabels: number;
  /** By label · classes + predicted class. */
  confusion: Map<number, { rows: number; lines: number[] }>;
  /** For each bin: rows, their summed confidence, and how many were right. */
  reliability: Float64Array;
  leastCertain: Shortlist;
  mislabelled: Shortlist;
  scores: Scores[];
}

export const emptyTally = (classes: number): Tally => ({
  classes,
  rows: 0,
  loss: 0,
  unknownLabels: 0,
  confusion: new Map(),
  reliability: new Float64Array(3 * BINS),
  leastCertain: { entries: [], bar: Infinity },
  mislabelled: { entries: [], bar: Infinity },
  scores: classes === 2 ? [noScores(), noScores()] : [],
});

function offer(list: Shortlist, key: number, item: Case): void {
  list.entries.push({ key, item });
  list.entries.sort((a, b) => a.key - b.key || a.item[0] - b.item[0]);
  if (list.entries.length > LIST_LENGTH) list.bar = list.entries.pop()!.key;
}

function cellOf({ confusion }: Tally, key: number): { rows: number; lines: number[] } {
  let cell = confusion.get(key);
  if (!cell) confusion.set(key, (cell = { rows: 0, lines: [] }));
  return cell;
}

export const UNKNOWN_LABEL = -1;
export const NO_LABEL = -2;

export function tallyAnswers(tally: Tally, answers: Answers, labels: Int32Array, lines: Int32Array): void {
  const { classes, reliability, leastCertain, mislabelled } = tally;
  const { probabilities } = answers;
  for (let row = 0; row < answers.predicted.length; row++) {
    const label = labels[row];
    if (label === NO_LABEL) continue;
    const predicted = answers.predicted[row];
    const confidence = probabilities[row * classes + predicted];
    const own = label === UNKNOWN_LABEL ? 0 : probabilities[row * classes + label];
    tally.rows++;
    tally.loss -= Math.log(Math.max(own, LEAST_PROBABILITY));
    const bin = 3 * Math.min(BINS - 1, Math.floor(confidence * BINS));
    reliability[bin]++;
    reliability[bin + 1] += confidence;
    reliability[bin + 2] += +(label === predicted);
    if (label === UNKNOWN_LABEL) {
      tally.unknownLabels++;
      continue;
    }
    const cell = cellOf(tally, label * classes + predicted);
    if (cell.rows++ < LINES_IN_A_CELL) cell.lines.push(lines[row]);
    if (classes === 2) addScore(tally.scores[label], probabilities[row * 2 + 1]);
    if (confidence < leastCertain.bar) offer(leastCertain, confidence, [lines[row], label, predicted, confidence]);
    if (label !== predicted && own < mislabelled.bar)
      offer(mislabelled, own, [lines[row], label, predicted, confidence]);
  }
}

export function mergeTallies(into: Tally, from: Tally, lineOffset = 0): void {
  into.rows += from.rows;
  into.loss += from.loss;
  into.unknownLabels += from.unknownLabels;
  from.reliability.forEach((value, at) => (into.reliability[at] += value));
  from.scores.forEach((scores, label) => mergeScores(into.scores[label], scores));
  for (const [key, { rows, lines }] of from.confusion) {
    const cell = cellOf(into, key);
    cell.rows += rows;
    cell.lines = [...cell.lines, ...lines.map((line) => line + lineOffset)]
      .sort((a, b) => a - b)
      .slice(0, LINES_IN_A_CELL);
  }
  for (const list of ['leastCertain', 'mislabelled'] as const) {
    for (const { key, item } of from[list].entries)
      offer(into[list], key, [item[0] + lineOffset, item[1], item[2], item[3]]);
  }
}

export function summarise(tally: Tally, folds: number): Evaluation {
  const { classes, rows } = tally;
  const linesShown = Math.max(3, Math.floor(LINES_IN_ALL / tally.confusion.size));
  const confusion = [...tally.confusion]
    .sort(([a], [b]) => a - b)
    .map(([key, cell]): Evaluation['confusion'][number] => [
      Math.floor(key / classes),
      key % classes,
      cell.rows,
      cell.lines.slice(0, linesShown),
    ]);
  const perClass = classMetrics({ confusion }, classes);
  const cases = ({ entries }: Shortlist): Case[] =>
    entries.map(({ item: [line, label, predicted, confidence] }) => [line, label, predicted, confidence]);
  const bins = Array.from({ length: BINS }, (_, bin) => tally.reliability.subarray(3 * bin, 3 * bin + 3));
  return {
    rows,
    folds,
    accuracy: perClass.reduce((total, { right }) => total + right, 0) / rows,
    logLoss: tally.loss / rows,
    baseline: Math.max(...perClass.map(({ labelled }) => labelled)) / rows,
    unknownLabels: tally.unknownLabels,
    confusion,
    reliability: bins.filter(([size]) => size > 0).map(([size, sure, right]) => [size, sure / size, right / size]),
    leastCertain: cases(tally.leastCertain),
    likeliestMislabelled: cases(tally.mislabelled),
    ranking: classes === 2 ? rank(tally.scores[0], tally.scores[1]) : undefined,
  };
}

export interface ClassMetrics {
  labelled: number;
  predicted: number;
  right: number;
  /** NaN when no row was predicted as, or labelled with, the class. */
  precision: number;
  recall: number;
}

export function classMetrics({ confusion }: Pick<Evaluation, 'confusion'>, classes: number): ClassMetrics[] {
  const totals = Array.from({ length: classes }, () => ({ labelled: 0, predicted: 0, right: 0 }));
  for (const [label, predicted, rows] of confusion) {
    totals[label].labelled += rows;
    totals[predicted].predicted += rows;
    if (label === predicted) totals[label].right += rows;
  }
  return totals.map((total) => ({
    ...total,
    precision: total.right / total.predicted,
    recall: total.right / total.labelled,
  }));
}

/** Precision and recall for one of two classes, if it is chosen whenever its probability reaches the threshold. */
export function atThreshold(
  { negativesAbove, positivesAbove }: NonNullable<Evaluation['ranking']>,
  label: number,
  hundredths: number,
): { flagged: number; precision: number; recall: number; falseAlarms: number } {
  const [own, other] = label === 1 ? [positivesAbove, negativesAbove] : [negativesAbove, positivesAbove];
  const reach = (above: number[]): number => (label === 1 ? above[hundredths] : above[0] - above[100 - hundredths]);
  const [right, wrong] = [reach(own), reach(other)];
  return {
    flagged: right + wrong,
    precision: right / (right + wrong),
    recall: right / own[0],
    falseAlarms: wrong / other[0],
  };
}
