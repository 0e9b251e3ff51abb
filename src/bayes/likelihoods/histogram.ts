import type { NumberCells } from '../batch';
import { addCounts, classTotals, type Counts, makeRoom, rowTotals, sum } from '../counts';
import type { FrequencyTable } from '../tables';
import { binCodes, binNames, chooseEdges } from './bins';
import { countCodes, hasVocabulary } from './categorical';
import { CONSTANT_COLUMN, EMPTY_COLUMN, type Likelihood, rowWeight } from './likelihood';
import { rangeScorer } from './lookup';
import { shrunkFrequencies } from './shrunk-categorical';

/** In bins. */
const WIDTHS = [0, 0.5, 1, 2, 4, 8, 16];

/** Each bin's class counts plus its neighbours', which fade with distance as a bell of the given width does. */
function blur(counts: Counts, width: number): Counts {
  const { keys, classes } = counts;
  const cells = counts.cells.slice();
  for (let distance = 1; distance <= 3 * width && distance < keys.length; distance++) {
    const closeness = Math.exp(-0.5 * (distance / width) ** 2);
    const shift = distance * classes;
    for (let at = classes; at + shift < keys.length * classes; at++) {
      cells[at] += closeness * counts.cells[at + shift];
      cells[at + shift] += closeness * counts.cells[at];
    }
  }
  return { ...counts, cells };
}

/** The log-loss of guessing each row's class from its bin, with that row left out. */
function leaveOneOutLoss(counts: Counts, width: number, unit: number): number {
  const { keys, cells, classes } = counts;
  const blurred = blur(counts, width);
  const masses = rowTotals(blurred);
  const totals = classTotals(counts);
  const total = sum(totals);
  let loss = 0;
  for (let at = classes; at < keys.length * classes; at++) {
    if (cells[at] === 0) continue;
    const own = Math.min(unit, cells[at]);
    const others = blurred.cells[at] - own + (unit * totals[at % classes]) / total;
    loss -= cells[at] * Math.log(others / (masses[Math.floor(at / classes)] - own + unit));
  }
  return loss;
}

function bestWidth(counts: Counts, unit: number): number {
  const losses = WIDTHS.map((width) => leaveOneOutLoss(counts, width, unit));
  const least = Math.min(...losses);
  return WIDTHS[losses.findIndex((loss) => loss <= least + 1e-9 * Math.abs(least))];
}

/** Bins keep their mass and take their mix of classes from the neighbourhood. */
function smooth(counts: Counts, width: number): Counts {
  const blurred = blur(counts, width);
  const { cells, classes } = blurred;
  const [own, around] = [rowTotals(counts), rowTotals(blurred)];
  for (let row = 0; row < own.length; row++) {
    for (let at = row * classes; at < (row + 1) * classes; at++)
      cells[at] = own[row] > 0 ? (cells[at] * own[row]) / around[row] : 0;
  }
  return blurred;
}

/** A number column as smoothed bins of about equal mass. */
export const histogram: Likelihood<NumberCells> = {
  form: 'numbers',
  prepare(term, { numbers }, rows) {
    term.edges = chooseEdges(numbers.subarray(0, rows));
  },
  count({ counts, edges = [] }, { numbers }, batch) {
    if (counts.keys.length === 0) counts.keys = ['', ...binNames(edges)];
    makeRoom(counts, batch.classes);
    countCodes(counts, binCodes(edges, numbers, batch.rows), batch);
  },
  merge: addCounts,
  settle(term, context) {
    const masses = rowTotals(term.counts);
    if (sum(masses.slice(1)) === 0) return EMPTY_COLUMN;
    if (masses.filter((mass) => mass > 0).length < 2) return CONSTANT_COLUMN;
    term.width ??= bestWidth(term.counts, rowWeight(context));
    return {};
  },
  isWhole: (term) =>
    hasVocabulary(term) && sum(term.counts.cells) > 0 && term.counts.keys.length - 2 === term.edges?.length,
  derive: (terms, context) =>
    terms.map(({ counts, edges = [], width = 0, weight = 1 }) => {
      const table: FrequencyTable = {
        shape: 'bins',
        meaning: 'P(range | class)',
        ...shrunkFrequencies(smooth(counts, width), context),
        count: shrunkFrequencies(counts, context).count,
      };
      return { table, scorer: () => rangeScorer(table, counts.classes, edges, weight) };
    }),
};
