import { isUsed, type Model } from '../../bayes/model';
import { ModelError } from '../../bayes/model-error';
import { listed, quoted, withCommas } from '../../bayes/phrases';
import { reopenColumns, reopenLabels } from '../../bayes/reopen';
import { hasTooManyWords } from '../../csv/numbers';
import type { Crew } from '../crew';
import { Problem } from '../problem';
import { inferKind } from '../profile/kinds';
import { templateOfModel } from '../profile/templates';
import { type CountedFile, countParts } from './count';
import { modelNotes } from './notes';
import { openPart, type TrainingFile } from './parts';
import { settle, type Settlement } from './settle';

export interface Update extends TrainingFile {
  /** The path of each earlier file from the folder in which the model will be saved. */
  earlierPaths: (string | undefined)[];
}

const misfit = (column: string, cause: string): Problem =>
  new Problem({ cause: `Column ${quoted(column)} does not fit the model: ${cause}`, remedy: 'retrain' });

/** Refuses rows with which training would have treated a column differently. */
function checkFit(model: Model, { classifier }: Settlement, file: CountedFile): void {
  const { survey, positions } = file.part;
  const chosen = new Map(model.options.kinds);
  classifier.columns.forEach(({ name, terms, leftOut }, at) => {
    if (!isUsed(model.columns[at])) return;
    const { count, missing } = file.strays[at];
    const isCategory = (): boolean =>
      inferKind(name, survey.columns[positions.get(name)!].values, survey.share).kind === 'category';
    // One stray word is a slip, even in a file of a few rows.
    if (count > 1 && !chosen.has(name) && (hasTooManyWords(count, file.rows - missing) || isCategory()))
      throw misfit(name, `it held numbers, but ${withCommas(count)} of its cells here have none.`);
    if (leftOut) throw misfit(name, `with the new rows it would be left out. ${leftOut}`);
    if (terms[0].threshold !== model.columns[at].terms[0].threshold)
      throw misfit(name, 'its new values change which of them count as on.');
  });
}

function remarksOn(
  model: Model,
  { classifier, classMap }: Settlement,
  { part, setup, sighted }: CountedFile,
): (string | false)[] {
  const isAuto = model.options.variant === 'auto';
  const before = new Map(model.classes.map(({ count }, label) => [classMap[label], count]));
  const added = classifier.classes.filter((_, label) => !before.has(label)).map(({ name }) => quoted(name));
  const isAllNew = [...before].every(([label, count]) => classifier.classes[label].count === count);
  const varies = (name: string): boolean =>
    new Set(part.survey.columns[part.positions.get(name) ?? -1]?.values).size > 1;
  const idle = [
    ...setup.watched.filter((_, at) => sighted[at].length > 0),
    ...model.columns.filter(({ name, kind, leftOut }) => isAuto && kind === 'number' && leftOut && varies(name)),
  ].map(({ name }) => quoted(name));
  return [
    added.length > 0 &&
      `${part.source.name} adds the ${added.length > 1 ? 'classes' : 'class'} ${listed(added)}.` +
        (isAllNew ? ' It has no row of the earlier classes; check that its labels are spelled as theirs are.' : ''),
    isAuto &&
      `Auto added the rows of ${part.source.name} to its counts, and kept its bins and weights. Retrain to choose them afresh.`,
    model.evaluation !== undefined &&
      'The earlier evaluation no longer applies. Retrain to evaluate the model as it is now.',
    idle.length > 0 &&
      `The new rows have values to learn from in ${listed(idle)}, which the model left out. Retrain to use them.`,
  ];
}

/** Adds a file's rows to a model's counts. */
export async function update(model: Model, request: Update, crew: Crew): Promise<Model> {
  const { target, options } = model;
  const earlier = model.sources.map((source, at) => ({ ...source, path: request.earlierPaths[at] }));
  const part = await openPart(request, templateOfModel(model), earlier);
  const ledger = { target, options, columns: reopenColumns(model), labels: reopenLabels(model), sources: earlier };
  const [file] = await countParts([part], ledger, crew, 1);
  if (file.rows === 0) throw new ModelError(`No row has a label in ${quoted(target)}, so there is nothing to add.`);
  const settlement = settle(ledger, [file]);
  checkFit(model, settlement, file);

  const { classifier, classMap, sources } = settlement;
  if (model.classes[0].offset !== undefined) {
    for (const summary of classifier.classes) summary.offset = 0;
    model.classes.forEach(({ offset }, label) => (classifier.classes[classMap[label]].offset = offset));
  }
  const notes = [...modelNotes(classifier, remarksOn(model, settlement, file)), ...settlement.notes];
  return { ...model, ...classifier, sources, notes, evaluation: undefined };
}
