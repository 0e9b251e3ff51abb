import { isUsed, type Model } from '../../bayes/model';
import { listed, quoted, withCommas } from '../../bayes/phrases';
import { reopenColumns, reopenLabels } from '../../bayes/reopen';
import type { Crew } from '../crew';
import { Problem } from '../problem';
import { LEAST_NUMBER_SHARE } from '../profile/kinds';
import { templateOfModel } from '../profile/templates';
import { type CountedFile, countParts } from './count';
import { modelNotes } from './notes';
import { openPart, type TrainingFile } from './parts';
import { settle } from './settle';

export interface Update extends TrainingFile {
  /** The path of each earlier file from the folder in which the model will be saved. */
  earlierPaths: (string | undefined)[];
}

const misfit = (column: string, cause: string): Problem =>
  new Problem({ cause: `Column ${quoted(column)} does not fit the model: ${cause}`, remedy: 'retrain' });

/** One stray word is a slip, even in a file of a few rows. */
function checkNumbers({ options, columns }: Model, { strays, rows }: CountedFile): void {
  const chosen = new Map(options.kinds);
  strays.forEach(({ count, missing }, at) => {
    if (count < 2 || chosen.has(columns[at].name) || 1 - count / (rows - missing) >= LEAST_NUMBER_SHARE) return;
    throw misfit(columns[at].name, `it held numbers, but ${withCommas(count)} of its cells here have none.`);
  });
}

/** Adds a file's rows to a model's counts. */
export async function update(model: Model, request: Update, crew: Crew): Promise<Model> {
  const { target, options } = model;
  const earlier = model.sources.map((source, at) => ({ ...source, path: request.earlierPaths[at] }));
  const part = await openPart(request, templateOfModel(model), earlier);
  const ledger = { target, options, columns: reopenColumns(model), labels: reopenLabels(model), sources: earlier };
  const [file] = await countParts([part], ledger, crew, 1);
  checkNumbers(model, file);

  const { classifier, classMap, sources, notes } = settle(ledger, [file]);
  classifier.columns.forEach(({ name, terms, leftOut }, at) => {
    if (!isUsed(model.columns[at])) return;
    if (leftOut) throw misfit(name, `with the new rows it would be left out. ${leftOut}`);
    if (terms[0].threshold !== model.columns[at].terms[0].threshold)
      throw misfit(name, 'its new values change which of them count as on.');
  });
  const isAuto = options.variant === 'auto';
  if (model.classes[0].offset !== undefined) {
    for (const summary of classifier.classes) summary.offset = 0;
    model.classes.forEach(({ offset }, label) => (classifier.classes[classMap[label]].offset = offset));
  }

  const filled = file.setup.watched.filter((_, at) => file.sighted[at].length > 0).map(({ name }) => quoted(name));
  const remarks = [
    isAuto &&
      `Auto added the rows of ${part.source.name} to its counts, and kept its bins and weights. Retrain to choose them afresh.`,
    model.evaluation && 'The earlier evaluation no longer applies. Retrain to evaluate the model as it is now.',
    filled.length > 0 && `${listed(filled)} had no values before, and is still left out. Retrain to use it.`,
  ];
  return {
    ...model,
    ...classifier,
    sources,
    notes: [...modelNotes(classifier, remarks), ...notes],
    evaluation: undefined,
  };
}
