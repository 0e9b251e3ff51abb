import type { Evaluation } from './schema';

const MAX_SCORES = 100_000;
const CURVE_STEP = 0.01;

/** The positive class's probabilities among the rows of one class. */
export interface Scores {
  rows: number;
  byHundredth: number[];
  /** Every `stride`-th probability: all of them, until there are too many to hold. */
  kept: number[];
  stride: number;
}

export const noScores = (): Scores => ({ rows: 0, byHundredth: Array<number>(101).fill(0), kept: [], stride: 1 });

function thin(scores: Scores, stride: number): void {
  const step = stride / scores.stride;
  if (step > 1) Object.assign(scores, { kept: scores.kept.filter((_, at) => at % step === 0), stride });
}

export function addScore(scores: Scores, probability: number): void {
  scores.byHundredth[Math.floor(probability * 100)]++;
  if (scores.rows++ % scores.stride === 0) scores.kept.push(probability);
  if (scores.kept.length > MAX_SCORES) thin(scores, scores.stride * 2);
}

export function mergeScores(into: Scores, from: Scores): void {
  const stride = Math.max(into.stride, from.stride);
  thin(into, stride);
  thin(from, stride);
  into.rows += from.rows;
  into.kept = into.kept.concat(from.kept);
  from.byHundredth.forEach((rows, at) => (into.byHundredth[at] += rows));
  if (into.kept.length > MAX_SCORES) thin(into, stride * 2);
}

/** The ROC curve, and its area by the trapezoid rule, which counts a tie as half. */
export function rank(negative: Scores, positive: Scores): Evaluation['ranking'] {
  if (negative.rows === 0 || positive.rows === 0) return undefined;
  const [negatives, positives] = [negative, positive].map(({ kept }) => Float64Array.from(kept).sort().reverse());
  const curve: [number, number][] = [[0, 0]];
  let area = 0;
  let drawnTo = 0;
  for (let wrong = 0, right = 0; wrong < negatives.length || right < positives.length;) {
    const threshold = Math.max(negatives[wrong] ?? -1, positives[right] ?? -1);
    const [wrongBefore, rightBefore] = [wrong, right];
    while (negatives[wrong] === threshold) wrong++;
    while (positives[right] === threshold) right++;
    area += ((wrong - wrongBefore) * (right + rightBefore)) / 2;
    const [x, y] = [wrong / negatives.length, right / positives.length];
    if (x + y - drawnTo < CURVE_STEP && x + y < 2) continue;
    curve.push([Number(x.toFixed(4)), Number(y.toFixed(4))]);
    drawnTo = x + y;
  }
  const above = ({ byHundredth }: Scores): number[] =>
    byHundredth.map((_, at) => byHundredth.slice(at).reduce((a, b) => a + b));
  return {
    area: area / negatives.length / positives.length,
    curve,
    negativesAbove: above(negative),
    positivesAbove: above(positive),
  };
}
