import { canCrossValidate, learn } from '../../bayes/evaluation/cross-validate';
import type { Model } from '../../bayes/model';
import { ModelError } from '../../bayes/model-error';
import { type Variant, VARIANTS } from '../../bayes/variants';
import type { Crew } from '../crew';
import { problemOf } from '../problem';
import type { Inference } from '../profile/kinds';
import { openParts, type TrainingFile } from './parts';
import { checkUsable, planColumns } from './plan';
import { alignSample, decodeSample, drawSample } from './sample';

export type Comparison = { variant: Variant } & ({ accuracy: number; logLoss: number } | { unfit: string });

/** Cross-validates every variant on the same sample and folds, with the model's kinds and settings. */
export async function compare(model: Model, files: TrainingFile[], crew: Crew): Promise<Comparison[]> {
  const { parts, target } = await openParts(files, model.target);
  const saved = new Map<string, Inference>(model.columns.map((column) => [column.name, column]));
  const kinds = new Map(
    [...parts[0].positions.keys()].map((name) => [name, saved.get(name) ?? { kind: 'ignored' as const }]),
  );
  const rows = await drawSample(parts, crew);

  const comparisons: Comparison[] = [];
  for (const variant of VARIANTS) {
    crew.stage('Comparing variants', 1, VARIANTS.length - comparisons.length);
    const options = { ...model.options, variant, folds: model.options.folds || 5 };
    const columns = planColumns(kinds, target, options);
    const classifier = { options, columns, classes: model.classes };
    const sample = alignSample(decodeSample(rows, parts[0], { target, options, columns }), classifier);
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
