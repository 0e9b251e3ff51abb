import { sum } from './counts';
import type { Term } from './likelihoods/likelihood';
import { type Classifier, type Column, contextOf } from './model';
import { deriveColumns } from './scorer';
import { type FrequencyTable, type Normal, probability, type Table } from './tables';

export interface TermView {
  term: Term;
  table: Table;
}

export interface ColumnView {
  column: Column;
  terms: TermView[];
  /** About the share of the doubt over the class that the column removes on its own, times its weight. */
  strength: number;
}

const NORMAL_BINS = 48;
/** Among columns that tell no more than chance would, the weights set the order. */
const LEAST_SHARE = 1e-9;

/** The logistic approximation of the normal distribution function; good to 0.01, enough for ranking. */
export const normalBelow = (value: number, { mean, variance }: Normal): number =>
  1 / (1 + Math.exp((-1.702 * (value - mean)) / Math.sqrt(variance)));

export function normalRange(normals: Normal[]): [low: number, high: number] {
  const ends = normals.flatMap(({ mean, variance }) => [-3.5, 3.5].map((steps) => mean + steps * Math.sqrt(variance)));
  return [Math.min(...ends), Math.max(...ends)];
}

/** A table as the weight of each class in each of some exclusive outcomes. */
function outcomes(table: Table, classWeights: number[]): { size: number; count: FrequencyTable['count'] } {
  if (table.shape === 'normal') {
    const [low, high] = normalRange(table.classes);
    const below = (edge: number, label: number): number =>
      normalBelow(low + ((high - low) * edge) / NORMAL_BINS, table.classes[label]);
    return {
      size: NORMAL_BINS,
      count: (bin, label) => table.classes[label].count * (below(bin + 1, label) - below(bin, label)),
    };
  }
  if (table.shape !== 'amount') return { size: table.keys.length, count: table.count };
  const shares = classWeights.map((_, label) => probability(table, 0, label));
  return { size: 2, count: (row, label) => classWeights[label] * (row === 0 ? shares[label] : 1 - shares[label]) };
}

const entropyTerm = (weight: number): number => (weight > 0 ? -weight * Math.log(weight) : 0);

/** Mutual information with the class. */
function information(table: Table, classWeights: number[], unit: number): number {
  const { size, count } = outcomes(table, classWeights);
  const totals = classWeights.map(() => 0);
  let doubtLeft = 0;
  let freedom = 1 - classWeights.length;
  for (let row = 0; row < size; row++) {
    let total = 0;
    for (let label = 0; label < totals.length; label++) {
      const weight = count(row, label);
      doubtLeft += entropyTerm(weight);
      totals[label] += weight;
      total += weight;
    }
    doubtLeft -= entropyTerm(total);
    freedom += Math.max(0, Math.min(totals.length, total / unit + 1) - 1);
  }
  const doubt = sum(totals.map(entropyTerm)) - entropyTerm(sum(totals));
  // Many small counts look informative by chance (Miller and Madow's correction).
  const chance = table.shape === 'values' || table.shape === 'bins' ? (unit * Math.max(0, freedom)) / 2 : 0;
  return Math.max(0, doubt - doubtLeft - chance) / sum(classWeights);
}

/** The columns in use with their tables, the most telling first. */
export function describeColumns(classifier: Classifier): ColumnView[] {
  const { classWeights, rows } = contextOf(classifier);
  const total = sum(classWeights);
  const doubt = sum(classWeights.map((weight) => entropyTerm(weight / total)));
  const views = deriveColumns(classifier).map((derived, at): ColumnView => {
    const column = classifier.columns[at];
    const terms = derived.map(({ table }, term) => ({ table, term: column.terms[term] }));
    const strengths = terms.map(({ term, table }) => {
      const share = information(table, classWeights, total / rows) / doubt;
      // The words of a text overlap in what they say, so their sum levels off.
      return (term.weight ?? 1) * Math.max(LEAST_SHARE, table.shape === 'words' ? 1 - Math.exp(-share) : share);
    });
    return { column, terms, strength: sum(strengths) };
  });
  return views.filter(({ terms }) => terms.length > 0).sort((a, b) => b.strength - a.strength);
}

/** The rows of a table, the commonest first where their order means nothing. */
export function rowsToShow(table: FrequencyTable, classes: number, most: number): number[] {
  const rows = table.keys.map((_, row) => row);
  if (table.shape === 'bins' || rows.length <= most) return rows;
  const totals = new Float64Array(rows.length);
  for (const row of rows) for (let label = 0; label < classes; label++) totals[row] += table.count(row, label);
  return rows.sort((a, b) => totals[b] - totals[a]);
}

export interface TellingWord {
  row: number;
  /** How many times commoner the word is in the class than in the others. */
  ratio: number;
}

/** For each class, the words that speak most for it: by log ratio, discounted for words that are rare. */
export function tellingWords(table: FrequencyTable, classes: number, most: number): TellingWord[][] {
  const rowTotals = new Float64Array(table.keys.length);
  const classTotals = new Float64Array(classes);
  for (let row = 0; row < rowTotals.length; row++) {
    for (let label = 0; label < classes; label++) {
      rowTotals[row] += table.count(row, label);
      classTotals[label] += table.count(row, label);
    }
  }
  const total = sum(classTotals);
  return Array.from(classTotals, (classTotal, label) => {
    const best: (TellingWord & { score: number })[] = [];
    for (let row = 0; row < rowTotals.length; row++) {
      const own = table.count(row, label);
      if (own === 0) continue;
      const [inside, outside] = [own + 0.5, rowTotals[row] - own + 0.5];
      const ratio = inside / classTotal / (outside / (total - classTotal));
      // The discount levels off, or mere frequency would put "the" and "to" first.
      const score = Math.log(ratio) / Math.sqrt(1 / inside + 0.05);
      if (!(ratio > 1) || (best.length === most && score <= best[most - 1].score)) continue;
      best.push({ row, ratio, score });
      best.sort((a, b) => b.score - a.score).splice(most);
    }
    return best;
  });
}
