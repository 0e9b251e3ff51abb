import { calibrate } from '../../bayes/auto/calibrate';
import { prepareColumns } from '../../bayes/counting';
import { emptyCounts } from '../../bayes/counts';
import { canCrossValidate } from '../../bayes/evaluation/cross-validate';
import { cautions } from '../../bayes/evaluation/verdict';
import { type Model, rowsOf } from '../../bayes/model';
import { type Options, parseOptions } from '../../bayes/options';
import { counted, withCommas } from '../../bayes/phrases';
import type { Crew } from '../crew';
import { countParts, type Ledger } from './count';
import { modelNotes } from './notes';
import { inferKinds, openParts, type TrainingFile } from './parts';
import { checkUsable, nameColumns, planColumns, reviseKinds } from './plan';
import { alignSample, decodeSample, drawSample } from './sample';
import { settle } from './settle';

export interface Training {
  files: TrainingFile[];
  /** A name or a position from 1; the likeliest label column if absent. */
  target?: string;
  options: Partial<Options>;
}

export async function train(request: Training, crew: Crew): Promise<Model> {
  const given = parseOptions(request.options);
  const { parts, target } = await openParts(request.files, request.target);
  const kinds = inferKinds(parts, target);
  const options = nameColumns(given, [...kinds.keys()], target);
  const isAuto = options.variant === 'auto';
  const needsSample = isAuto || options.folds > 0;

  const sampledRows = needsSample ? await drawSample(parts, crew) : [];
  let plan: Ledger, decoded, files;
  do {
    plan = { target, options, columns: planColumns(kinds, target, options), labels: emptyCounts(), sources: [] };
    decoded = decodeSample(sampledRows, parts[0], plan);
    prepareColumns(plan.columns, decoded.batch);
    files = await countParts(parts, plan, crew, needsSample ? 0.7 : 1);
  } while (files.some((file) => reviseKinds(kinds, file, options)));
  const { classifier, sources, notes: dataNotes } = settle(plan, files);
  checkUsable(classifier.columns, options);

  crew.stage('Checking on held-out rows', 1);
  const sample = alignSample(decoded, classifier);
  const canEvaluate = options.folds > 0 && canCrossValidate(sample, options.folds);
  const evaluating = canEvaluate ? crew.crossValidate(classifier, sample) : undefined;
  if (isAuto) calibrate(classifier, sample);
  const evaluation = await evaluating;

  const rows = rowsOf(classifier.classes);
  const isWeightless = isAuto && classifier.columns.every(({ terms }) => terms.every(({ weight }) => weight === 0));
  const sampleUse = [isAuto && 'its bins and weights', evaluation && 'its evaluation'].filter(Boolean).join(' and ');
  const remarks = [
    ...(evaluation ? cautions(evaluation, options.variant) : []),
    isWeightless && 'No column helped on held-out rows, so all have a weight of 0 and every row gets the same answer.',
    options.folds > 0 &&
      !canEvaluate &&
      `With only ${counted(sample.rows, 'row')}, the model is not evaluated on held-out rows.`,
    sampleUse &&
      sample.rows < rows &&
      `The model counted all ${withCommas(rows)} rows; ${sampleUse} used a sample of ${withCommas(sample.rows)} from across the data.`,
  ];
  const notes = [...modelNotes(classifier, remarks), ...dataNotes];
  return { ...classifier, target, targetPosition: parts[0].positions.get(target)!, sources, notes, evaluation };
}
