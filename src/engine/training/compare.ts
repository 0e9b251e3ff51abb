import { canCrossValidate, learn } from '../../bayes/evaluation/cross-validate';
import type { Model } from '../../bayes/model';
import { ModelError } from '../../bayes/model-error';
import { type Variant, VARIANTS } from '../../bayes/variants';
import type { Crew } from '../crew';
import { problemOf } from '../problem';
import { survey } from '../profile/survey';
import type { Data } from '../reading/table';
import { checkUsable, findColumn, planTraining } from './plan';
import { alignSample, decodeSample, drawSample } from './sample';

export type Comparison = { variant: Variant } & ({ accuracy: number; logLoss: number } | { unfit: string });

/** Cross-validates every variant on the same sample and folds, with the model's kinds and settings. */
export async function compare(model: Model, data: Data, crew: Crew): Promise<Comparison[]> {
  const surveyed = survey(data);
  const { names } = surveyed.table.layout;
  const target = findColumn(names, model.target);
  const saved = new Map(model.columns.map((column) => [column.name, column]));
  const kinds = names.map((name) => {
    const { kind = 'ignored', leftOut } = saved.get(name) ?? {};
    return { kind, leftOut };
  });
  crew.stage('Sampling rows', 0.2);
  const rows = await drawSample(surveyed, crew);

  const comparisons: Comparison[] = [];
  for (const variant of VARIANTS) {
    crew.stage('Comparing variants', 0.2 + (0.8 * (comparisons.length + 1)) / VARIANTS.length);
    const options = { ...model.options, variant, folds: model.options.folds || 5 };
    const { columns, fields } = planTraining(surveyed, kinds, target, options);
    const classifier = { options, columns, classes: model.classes };
    const sample = alignSample(decodeSample(rows, surveyed.table, fields), classifier);
    if (!canCrossValidate(sample, options.folds)) throw new ModelError('There are too few rows to compare variants.');
    try {
      // Auto can use any column that another variant can, and is the slowest to try.
      if (variant !== 'auto') checkUsable(learn(classifier, sample).columns, options);
    } catch (error) {
      if (!(error instanceof ModelError)) throw error;
      comparisons.push({ variant, unfit: error.line ? problemOf(error).message : 'It can use none of these columns.' });
      continue;
    }
    const { accuracy, logLoss } = await crew.crossValidate(classifier, sample);
    comparisons.push({ variant, accuracy, logLoss });
  }
  return comparisons;
}
