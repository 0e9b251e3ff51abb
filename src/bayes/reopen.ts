import { type Counts, emptyCounts, rowTotals } from './counts';
import { likelihoodOf } from './likelihoods';
import { rowWeight, type Term } from './likelihoods/likelihood';
import { leastOccurrences } from './likelihoods/shrunk-categorical';
import { type Classifier, type Column, contextOf } from './model';
import { RECIPES } from './variants';

/** A saved model's classes as labels to count on. Line 0 stands for a file that was read earlier. */
export function reopenLabels({ classes }: Classifier): Counts {
  return {
    keys: classes.map(({ name }) => name),
    classes: 1,
    cells: Float64Array.from(classes, ({ weight }) => weight),
    occurrences: Float64Array.from(classes, ({ count }) => count),
    lines: classes.map(() => 0),
  };
}

/** A copy of a saved model's columns to count on. */
export function reopenColumns(classifier: Classifier): Column[] {
  const context = contextOf(classifier);
  const { variant, weight } = classifier.options;
  const { dropsOneOffs } = RECIPES[variant];
  const least = dropsOneOffs ? leastOccurrences(context) : 1;
  // One heavy row must not pass for two, or its value would be kept.
  const unit = dropsOneOffs && weight !== undefined ? Infinity : rowWeight(context);
  function reopen(saved: Term): Term {
    const { keys, cells, classes } = saved.counts;
    const counts = { ...emptyCounts(keys, classes), cells: cells.slice(), lines: keys.map(() => 0) };
    // Occurrences are not saved. Without row weights, this gives them back exactly.
    counts.occurrences = Float64Array.from(rowTotals(counts), (total) => Math.max(least, Math.round(total / unit)));
    const term = { ...saved, counts };
    likelihoodOf(term).reopen?.(term);
    return term;
  }
  return classifier.columns.map(({ terms, dormant, ...column }) => ({
    ...column,
    leftOut: dormant ? undefined : column.leftOut,
    terms: (dormant ?? terms).map(reopen),
  }));
}
