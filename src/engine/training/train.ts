import { calibrate } from '../../bayes/auto/calibrate';
import { priorOf, settleClasses } from '../../bayes/classes';
import { prepareColumns, realign, settleColumns } from '../../bayes/counting';
import { canCrossValidate } from '../../bayes/evaluation/cross-validate';
import { cautions } from '../../bayes/evaluation/verdict';
import { contextOf, type Model } from '../../bayes/model';
import { type Options, parseOptions } from '../../bayes/options';
import { counted, withCommas } from '../../bayes/phrases';
import type { Crew } from '../crew';
import { checkUnchanged, fingerprint } from '../input';
import { checkTrainable, inferKinds, noRows, profile } from '../profile/profile';
import { survey } from '../profile/survey';
import { account, strayNotes } from '../reading/account';
import type { Data } from '../reading/table';
import { countFile } from './count';
import { classNotes, modelNotes, spellingNotes } from './notes';
import { checkUsable, findColumn, nameColumns, planTraining, reviseKinds } from './plan';
import { alignSample, decodeSample, drawSample } from './sample';

export interface Training {
  data: Data;
  /** A name or a position from 1; the likeliest label column if absent. */
  target?: string;
  options: Partial<Options>;
  /** The data's path from the model's folder. */
  sourcePath?: string;
}

export async function train(request: Training, crew: Crew): Promise<Model> {
  const given = parseOptions(request.options);
  const surveyed = survey(request.data);
  const { table } = surveyed;
  const { names } = table.layout;
  checkTrainable(table);
  const kinds = inferKinds(surveyed);
  const target = request.target === undefined ? profile(surveyed, kinds).targets[0] : findColumn(names, request.target);
  const options = nameColumns(given, names, target);
  const isAuto = options.variant === 'auto';
  const needsSample = isAuto || options.folds > 0;

  crew.stage('Sampling rows', 0.25);
  const sampledRows = needsSample ? await drawSample(surveyed, crew) : [];
  let plan, decoded, file;
  do {
    crew.stage('Counting', needsSample ? 0.7 : 1);
    plan = planTraining(surveyed, kinds, target, options);
    decoded = decodeSample(sampledRows, table, plan.fields);
    prepareColumns(plan.columns, decoded.batch);
    file = await countFile(surveyed, plan, crew);
  } while (reviseKinds(surveyed, kinds, plan, file, options));
  if (file.pass.rows === 0) throw noRows();

  const { columns } = plan;
  const settled = settleClasses(file.labels, names[target], options.keepCase);
  const classifier = { options, columns, classes: settled.classes };
  realign(columns, { classes: settled.classes.length, classMap: settled.classMap });
  const respellings = settleColumns(columns, contextOf(classifier));
  checkUsable(columns, options);
  priorOf(classifier);

  crew.stage('Checking on held-out rows', 1);
  const sample = alignSample(decoded, classifier);
  const canEvaluate = options.folds > 0 && canCrossValidate(sample, options.folds);
  const evaluating = canEvaluate ? crew.crossValidate(classifier, sample) : undefined;
  if (isAuto) calibrate(classifier, sample);
  const evaluation = await evaluating;

  const columnNames = columns.map(({ name }) => name);
  const numberColumns = plan.fields.columns.flatMap((field) => (field?.isNumeric ? field.position : []));
  const { reading, notes: readingNotes } = account(surveyed, file.pass, numberColumns, [
    ['no label', file.unlabelled],
    ['a weight of 0', file.weightless],
  ]);
  const sampleUse = [isAuto && 'its bins and weights', evaluation && 'its evaluation'].filter(Boolean).join(' and ');
  const remarks = [
    ...(evaluation ? cautions(evaluation, options.variant) : []),
    options.folds > 0 &&
      !canEvaluate &&
      `With only ${counted(sample.rows, 'row')}, the model is not evaluated on held-out rows.`,
    sampleUse &&
      sample.rows < reading.rows &&
      `The model counted all ${withCommas(reading.rows)} rows; ${sampleUse} used a sample of ${withCommas(sample.rows)} from across the file.`,
  ];
  const notes = [
    ...modelNotes(classifier),
    ...remarks.flatMap((text) => (text ? { text } : [])),
    ...readingNotes,
    ...strayNotes(columnNames, file.strays),
    ...spellingNotes([names[target], ...columnNames], [settled.respellings, ...respellings]),
    ...classNotes(settled),
  ];
  const { input, choices } = request.data;
  const { size } = table.file;
  const name = input.name.replace(/^.*[/\\]/, '');
  const source = { name, path: request.sourcePath, size, hash: fingerprint(table.file), choices, reading };
  checkUnchanged(table.file);
  return { ...classifier, target: names[target], targetPosition: target, sources: [source], notes, evaluation };
}
