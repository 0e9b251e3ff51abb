import type { Batch } from './batch';
import { type Evidence, type Scorer, softmax } from './scorer';

export interface Step {
  /** Absent for the prior and for the rest. */
  evidence?: Evidence;
  /** How many pieces of evidence the step sums; 0 for the prior. */
  size: number;
  /** The log odds that it adds for the class against its rival. */
  push: number;
  /** The class's probability once this and all earlier steps are in. */
  probability: number;
}

/** The way from the prior to a row's probability for one class: the strongest evidence first, then the rest as one. */
export function stepsTo(scorer: Scorer, row: Batch, label: number, rival: number, most: number): Step[] {
  // Evidence that rules out both classes says nothing between them.
  const pushOf = (scores: number[]): number => scores[label] - scores[rival] || 0;
  const all = scorer.explain(row, true)(0);
  all.sort((a, b) => Math.abs(pushOf(b.scores)) - Math.abs(pushOf(a.scores)) || 0);
  const shown = all.length > most + 1 ? most : all.length;
  const rest = all.slice(shown);
  const restScores = scorer.start.map((_, other) => rest.reduce((total, { scores }) => total + scores[other], 0));

  const totals = scorer.start.map(() => 0);
  const step = (scores: number[], size: number, evidence?: Evidence): Step => {
    scores.forEach((score, other) => (totals[other] += score));
    return { evidence, size, push: pushOf(scores), probability: (softmax(totals) ?? softmax(scorer.start)!)[label] };
  };
  const steps = [step(scorer.start, 0), ...all.slice(0, shown).map((evidence) => step(evidence.scores, 1, evidence))];
  return rest.length > 0 ? [...steps, step(restScores, rest.length)] : steps;
}
