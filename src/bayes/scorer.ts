import type { Batch } from './batch';
import { priorOf } from './classes';
import { likelihoodOf } from './likelihoods';
import type { Derived, OnGap, Term, TermScorer } from './likelihoods/likelihood';
import { type Classifier, contextOf } from './model';
import { listed } from './phrases';
import { RECIPES } from './variants';

/** Why a row's answer rests on less than usual. */
export interface Caveats {
  /** Columns, by position in the model. */
  missing: number[];
  unseen: number[];
  verdict?: 'no evidence' | 'tie' | 'every class ruled out';
}

export interface Answers {
  /** A number for each row and class. */
  probabilities: Float64Array;
  predicted: Int32Array;
  caveats: (Caveats | undefined)[];
}

export interface Evidence {
  column: string;
  /** For a text: the word, or `''` for all the words that it lacks. */
  word?: string;
  scores: number[];
}

const ignoreGaps: OnGap = () => {};

/** The table and scorer of each term of each column. */
export function deriveColumns(classifier: Classifier): Derived[][] {
  const context = contextOf(classifier);
  const groups = new Map<string, Term[]>();
  for (const term of classifier.columns.flatMap(({ terms }) => terms)) {
    if (!groups.has(term.likelihood)) groups.set(term.likelihood, []);
    groups.get(term.likelihood)!.push(term);
  }
  const derived = new Map<Term, Derived>();
  for (const terms of groups.values()) {
    likelihoodOf(terms[0])
      .derive(terms, context)
      .forEach((result, at) => derived.set(terms[at], result));
  }
  return classifier.columns.map(({ terms }) => terms.map((term) => derived.get(term)!));
}

/** Each class's score before any evidence: its log prior plus its offset. Complement has no prior. */
export const startOf = (classifier: Classifier): number[] =>
  priorOf(classifier).map((prior, label) =>
    classifier.options.variant === 'complement' ? 0 : Math.log(prior) + (classifier.classes[label].offset ?? 0),
  );

/** Gives predictions, evaluations, explanations and what-if their numbers, so that they cannot disagree. */
export class Scorer {
  readonly classes: number;
  readonly start: number[];
  readonly columns: TermScorer[][];

  constructor(readonly classifier: Classifier) {
    this.classes = classifier.classes.length;
    this.start = startOf(classifier);
    this.columns = deriveColumns(classifier).map((terms) => terms.map(({ scorer }) => scorer()));
  }

  classify({ rows, columns }: Batch): Answers {
    const { classes, start } = this;
    const scores = new Float64Array(rows * classes);
    for (let row = 0; row < rows; row++) {
      for (let label = 0; label < classes; label++) scores[row * classes + label] = start[label];
    }
    const caveats = new Array<Caveats | undefined>(rows);
    const caveatsOf = (row: number): Caveats => (caveats[row] ??= { missing: [], unseen: [] });
    const silentTerms = new Int32Array(rows);
    let terms = 0;
    let column = 0;
    const onGap: OnGap = (row, gap, isEvidence) => {
      const affected = caveatsOf(row)[gap];
      if (affected.at(-1) !== column) affected.push(column);
      if (!isEvidence) silentTerms[row]++;
    };
    for (; column < columns.length; column++) {
      const cells = columns[column];
      if (!cells) continue;
      for (const term of this.columns[column]) term.score(cells, rows, scores, onGap);
      terms += this.columns[column].length;
    }

    const predicted = new Int32Array(rows);
    for (let row = 0; row < rows; row++) {
      const first = row * classes;
      let outcome = normalise(scores, first, classes);
      const isRuledOut = outcome === RULED_OUT;
      if (isRuledOut) {
        scores.set(start, first);
        outcome = normalise(scores, first, classes);
      }
      predicted[row] = outcome >> 1;
      if (isRuledOut) caveatsOf(row).verdict = 'every class ruled out';
      else if (silentTerms[row] === terms) caveatsOf(row).verdict = 'no evidence';
      else if (outcome & TIED) caveatsOf(row).verdict = 'tie';
    }
    return { probabilities: scores, predicted, caveats };
  }

  /** Makes a function that gives a row's evidence, which added to `start` is its joint log score. */
  explain({ rows, columns }: Batch, byWord = false): (row: number) => Evidence[] {
    const { classes } = this;
    const parts = this.columns.flatMap((terms, at) => {
      const cells = columns[at];
      const column = this.classifier.columns[at].name;
      if (terms.length === 0) return [];
      const scores = new Float64Array(rows * classes);
      if (cells) for (const term of terms) term.score(cells, rows, scores, ignoreGaps);
      return (row: number): Evidence[] => {
        const pushes = byWord && cells ? terms.flatMap((term) => term.pushes?.(cells, row) ?? []) : [];
        if (pushes.length > 0) return pushes.map((push) => ({ column, word: push.word, scores: [...push.scores] }));
        return [{ column, scores: [...scores.subarray(row * classes, (row + 1) * classes)] }];
      };
    });
    return (row) => parts.flatMap((part) => part(row));
  }

  /** A row's caveats in words. */
  notes(caveats: Caveats | undefined): string[] {
    if (!caveats) return [];
    const { options, columns } = this.classifier;
    const names = { missing: 'missing', unseen: RECIPES[options.variant].dropsOneOffs ? 'unseen or rare' : 'unseen' };
    const notes = (['missing', 'unseen'] as const)
      .filter((gap) => caveats[gap].length > 0)
      .map((gap) => `${names[gap]}: ${listed(caveats[gap].map((at) => columns[at].name))}`);
    return caveats.verdict ? [...notes, caveats.verdict] : notes;
  }
}

const RULED_OUT = -1;
const TIED = 1;

/**
 * Turns a row's log scores into probabilities by log-sum-exp. Returns twice the winning class,
 * plus TIED if a later class equals it but for rounding; or RULED_OUT if all scores are -∞.
 */
function normalise(scores: Float64Array, first: number, classes: number): number {
  let best = scores[first];
  for (let at = first + 1; at < first + classes; at++) best = Math.max(best, scores[at]);
  if (!(best > -Infinity)) return RULED_OUT;
  const rounding = 1e-12 + 1e-15 * Math.min(Math.abs(best), 1e6);
  let outcome = RULED_OUT;
  let total = 0;
  for (let label = 0; label < classes; label++) {
    const score = scores[first + label];
    // Complement with alpha 0 can score +∞, from which nothing can be subtracted.
    const behind = score === best ? 0 : best - score;
    if (behind <= rounding) outcome = outcome === RULED_OUT ? label << 1 : outcome | TIED;
    total += scores[first + label] = Math.exp(-behind);
  }
  for (let at = first; at < first + classes; at++) scores[at] /= total;
  return outcome;
}

/** Probabilities from one row's log scores; undefined if every class is ruled out. */
export function softmax(logScores: number[]): Float64Array | undefined {
  const scores = Float64Array.from(logScores);
  return normalise(scores, 0, scores.length) === RULED_OUT ? undefined : scores;
}
