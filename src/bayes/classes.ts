import { type Counts, selectRows } from './counts';
import type { Classifier, ClassSummary } from './model';
import { ModelError } from './model-error';
import { listed, quoted } from './phrases';
import { keyOrder, mergeSpellings, type Respelling, valueFinder } from './spelling';

export const MAX_CLASSES = 1000;
/** Before spellings are merged, a class may go by several labels. */
export const MAX_LABELS = 2 * MAX_CLASSES;

export const tooManyClasses = (target: string): ModelError =>
  new ModelError(
    `The target ${quoted(target)} has more than 1,000 distinct values, which is the limit for classes. Choose a column of labels.`,
  );

export interface SettledClasses {
  classes: ClassSummary[];
  /** The class of each label. */
  classMap: number[];
  firstLines: number[];
  respellings: Respelling[];
}

/** Turns the labels met, counted as a table of one column, into the classes in their order. */
export function settleClasses(labels: Counts, target: string, keepCase: boolean): SettledClasses {
  const { counts, rows, respellings } = mergeSpellings(labels, keepCase);
  const order = keyOrder(counts.keys);
  const { keys, cells, occurrences, lines } = selectRows(counts, order);
  if (keys.length > MAX_CLASSES) throw tooManyClasses(target);
  if (keys.length === 0) throw new ModelError(`No row has a label in ${quoted(target)}. Choose another target.`);
  if (keys.length === 1) {
    throw new ModelError(
      `The target ${quoted(target)} has only one class, ${quoted(keys[0])}. Choose a column with two or more, or add rows of another class.`,
    );
  }
  return {
    classes: keys.map((name, label) => ({ name, count: occurrences[label], weight: cells[label] })),
    classMap: rows.map((row) => order.indexOf(row)),
    firstLines: lines,
    respellings,
  };
}

/** Makes a function that gives a label's class, or -1. */
export const classFinder = ({
  classes,
  options,
}: Pick<Classifier, 'classes' | 'options'>): ((label: string) => number) =>
  valueFinder(
    classes.map(({ name }) => name),
    options.keepCase,
  );

/** Each class's probability before any evidence. Classes that a given prior omits share the rest by frequency. */
export function priorOf(classifier: Pick<Classifier, 'classes' | 'options'>): number[] {
  const { classes, options } = classifier;
  if (options.prior === 'uniform' || options.variant === 'complement') return classes.map(() => 1 / classes.length);
  const given = new Map<number, number>();
  const find = classFinder(classifier);
  for (const [name, probability] of options.prior === 'frequency' ? [] : options.prior) {
    if (find(name) < 0) {
      const names = listed(classes.map((known) => quoted(known.name)));
      throw new ModelError(`The prior names ${quoted(name)}, which is not a class. The classes are ${names}.`);
    }
    if (probability < 0 || probability > 1) throw new ModelError(`The prior of ${quoted(name)} must be from 0 to 1.`);
    given.set(find(name), probability);
  }
  const total = [...given.values()].reduce((a, b) => a + b, 0);
  const isComplete = given.size === classes.length;
  if (isComplete ? Math.abs(total - 1) > 0.011 : total > 1) {
    throw new ModelError(`The prior must add up to 1, but it adds up to ${Number(total.toPrecision(6))}.`);
  }
  const rest = classes.reduce((weight, other, label) => (given.has(label) ? weight : weight + other.weight), 0);
  return classes.map(({ weight }, label) =>
    given.has(label) ? given.get(label)! / (isComplete ? total : 1) : ((1 - total) * weight) / rest || 0,
  );
}
