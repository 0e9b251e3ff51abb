import { type LabelledBatch, pickCells, pickRows } from '../batch';
import { sameClasses, sum } from '../counts';
import { shuffledRows, stratifiedFolds } from '../folds';
import { likelihoodOf } from '../likelihoods';
import type { Term } from '../likelihoods/likelihood';
import { blankTerm, type Classifier, type ClassSummary, contextOf } from '../model';
import { fitWeights, type HeldOutScores } from './weights';

const FOLDS = 5;
/** Bounds the time and memory of the fit: rows times terms times classes. */
const MAX_SCORES = 1_000_000;
const MIN_ROWS = 300;
/** With fewer rows, held-out scores are noise, and the terms get equal weights. */
const ROWS_TO_FIT = 20;
/** Past this many scores in a row, the terms share one weight. */
const MAX_ROW_SCORES = 50_000;

/** The classes as they occur in a batch. */
export function classesIn({ rows, labels, weights }: LabelledBatch, known: ClassSummary[]): ClassSummary[] {
  const classes = known.map(({ name }) => ({ name, count: 0, weight: 0 }));
  for (let row = 0; row < rows; row++) {
    classes[labels[row]].count++;
    classes[labels[row]].weight += weights[row];
  }
  return classes;
}

/** A term under one of its alternative settings, with its scores. */
interface Candidate {
  term: Term;
  settings: Partial<Term>;
  scores: Float32Array;
}

/** Adds each row's scores, less that of its first class, at the row's place in each later class's part of `leads`. */
function addLeads(leads: Float32Array, scores: Float64Array, places: Int32Array, classes: number): void {
  const part = Math.floor(leads.length / (classes - 1));
  for (let label = 1; label < classes; label++) {
    for (let row = 0; row < places.length; row++)
      leads[(label - 1) * part + places[row]] += scores[row * classes + label] - scores[row * classes];
  }
}

/** Scores the chosen rows, each by counts from the other folds. It takes a column at a time, to hold few counts. */
function scoreHeldOut(
  classifier: Classifier,
  sample: LabelledBatch,
  chosen: number[],
  candidates: Candidate[][][],
): void {
  const { classes } = sample;
  const placeOf = new Int32Array(sample.rows).fill(-1);
  chosen.forEach((row, place) => (placeOf[row] = place));
  const folds = stratifiedFolds(sample, FOLDS)
    .filter((rows) => rows.length > 0)
    .map((rows) => {
      const held = rows.filter((row) => placeOf[row] >= 0);
      const places = Int32Array.from(held, (row) => placeOf[row]);
      return {
        rows,
        batch: pickRows({ ...sample, columns: [] }, rows),
        held,
        places,
        scores: new Float64Array(held.length * classes),
      };
    });
  // Every fold is treated as the whole sample is, so that the same values are kept.
  const context = contextOf({ ...classifier, classes: classesIn(sample, classifier.classes) });
  const alignment = sameClasses(classes);

  classifier.columns.forEach(({ terms }, column) => {
    if (terms.length === 0) return;
    const cells = folds.map(({ rows }) => pickCells(sample.columns[column]!, rows));
    const heldCells = folds.map(({ rows, held }, fold) =>
      held.length === rows.length ? cells[fold] : pickCells(sample.columns[column]!, held),
    );
    terms.forEach((whole, at) => {
      const likelihood = likelihoodOf(whole);
      const parts = folds.map(() => blankTerm(whole));
      folds.forEach(({ batch }, fold) => likelihood.count(parts[fold], cells[fold], batch));
      folds.forEach(({ held, places, scores }, fold) => {
        const term = blankTerm(whole);
        parts.forEach(({ counts }, other) => other !== fold && likelihood.merge(term.counts, counts, alignment));
        if (likelihood.settle(term, context).leftOut) return;
        for (const candidate of candidates[column][at]) {
          const [derived] = likelihood.derive([{ ...term, ...candidate.settings }], context);
          derived.scorer().score(heldCells[fold], held.length, scores.fill(0), () => {});
          addLeads(candidate.scores, scores, places, classes);
        }
      });
    });
  });
}

/** Few digits keep the model file readable, and are more than the fit can tell. */
const brief = (value: number): number => Number(value.toFixed(4)) + 0;

/** Gives each term its weight and each class its offset, fitted on out-of-fold scores of the sample. */
export function calibrate(classifier: Classifier, sample: LabelledBatch): void {
  const classes = classesIn(sample, classifier.classes);
  const terms = classifier.columns.flatMap((column) => column.terms);
  // Held out, the only row of a class says nothing but that the class is unknown.
  const canFit = sample.rows >= ROWS_TO_FIT && classes.filter(({ count }) => count > 1).length > 1;
  for (const term of terms) term.weight = canFit ? undefined : brief(1 / Math.sqrt(terms.length));
  if (!canFit || terms.length === 0) return;
  const isShared = terms.length * classes.length > MAX_ROW_SCORES;
  const rowLimit = Math.max(MIN_ROWS, MAX_SCORES / ((isShared ? 1 : terms.length) * (classes.length - 1)));
  const chosen = shuffledRows(sample.rows)
    .filter((row) => classes[sample.labels[row]].count > 1)
    .slice(0, rowLimit);

  const blankScores = (): Float32Array => new Float32Array(chosen.length * (classes.length - 1));
  const shared = isShared ? blankScores() : undefined;
  const candidates = classifier.columns.map((column) =>
    column.terms.map((term) =>
      ((!shared && likelihoodOf(term).alternatives) || [{}]).map((settings) => ({
        term,
        settings,
        scores: shared ?? blankScores(),
      })),
    ),
  );
  scoreHeldOut(classifier, sample, chosen, candidates);

  const { labels, weights } = pickRows({ ...sample, columns: [] }, chosen);
  const meanWeight = sum(weights) / chosen.length;
  const total = sum(contextOf(classifier).classWeights);
  const held: Omit<HeldOutScores, 'terms'> = {
    classes: classes.length,
    labels,
    rowWeights: weights.map((weight) => weight / meanWeight),
    logPrior: classifier.classes.map(({ weight }) => Math.log(Math.max(weight / total, 1e-12))),
  };
  const best = candidates.flat().map((alternatives) => {
    if (alternatives.length === 1) return alternatives[0];
    const losses = alternatives.map(({ scores }) => fitWeights({ ...held, terms: [scores] }).loss);
    return alternatives[losses.indexOf(Math.min(...losses))];
  });
  const fit = fitWeights({ ...held, terms: shared ? [shared] : best.map(({ scores }) => scores) });
  best.forEach(({ term, settings }, at) =>
    Object.assign(term, settings, { weight: brief(fit.weights[shared ? 0 : at]) }),
  );
  classifier.classes.forEach((summary, label) => (summary.offset = brief(fit.offsets[label])));
}
