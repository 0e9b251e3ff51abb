import type { Evaluation } from '../../bayes/evaluation/schema';
import { summarise } from '../../bayes/evaluation/tally';
import type { Model } from '../../bayes/model';
import { ModelError } from '../../bayes/model-error';
import { counted, listed, quoted } from '../../bayes/phrases';
import type { Note, Reading } from '../../bayes/provenance';
import { type Crew, pieceBytesFor } from '../crew';
import { isSource } from '../input';
import { withMarks } from '../profile/fields';
import { noRows } from '../profile/profile';
import { account, bounded, mergeStrays, noteOn, strayNotes, where } from '../reading/account';
import { noStrays } from '../reading/decoder';
import type { PassSummary } from '../reading/pass';
import { bytesOf, chooseFormat, type Format, type FormatChoices } from './formats';
import type { Match } from './matching';
import { mergePredicted, nothingPredicted, type Unknowns } from './predict-task';

/** The size of a piece's output, of which several are held at a time. */
const OUTPUT_BYTES = 4 * 2 ** 20;

export interface PredictionSummary {
  rows: number;
  classes: string[];
  /** Rows by predicted class. */
  counts: number[];
  /** When the file has labels that the model knows. */
  evaluation?: Evaluation;
  reading: Reading;
  notes: Note[];
}

export interface Output extends FormatChoices {
  write(bytes: Uint8Array): void | Promise<void>;
}

const examplesOf = ({ examples }: Unknowns): string => listed([...examples].map(quoted));

/** Scores every row of a file. Without `output` it only evaluates, and refuses a file that it cannot. */
export async function predict(
  model: Model,
  match: Match,
  output: Output | undefined,
  crew: Crew,
): Promise<{ summary: PredictionSummary; pass: PassSummary }> {
  const { survey, columns, target, absent } = match;
  if (!output && !target)
    throw new ModelError(`The file has no column ${quoted(model.target)} to check the answers against.`);
  const [format, head]: [Format, Uint8Array?] = output
    ? chooseFormat(model, survey, output)
    : [{ type: 'none', growth: 1 }];
  const classifier = { options: model.options, classes: model.classes, columns: model.columns };
  const total = nothingPredicted(classifier);
  const strays = columns.map(noStrays);

  crew.stage(output ? 'Predicting' : 'Evaluating', 1);
  let unwrittenHead = head;
  // Fresh memory for every piece would keep the garbage collector busy.
  const spares: ArrayBuffer[] = [];
  const pass = await crew.pass(
    'predict',
    withMarks(survey.table, { columns }),
    { classifier, columns, target, format },
    {
      pieceBytes: Math.ceil(pieceBytesFor(survey.table, OUTPUT_BYTES) / format.growth),
      spares,
      async consume(piece, { lineOffset }) {
        if (unwrittenHead) await output?.write(unwrittenHead);
        unwrittenHead = undefined;
        if (piece.written) await output?.write(bytesOf(piece.written, lineOffset));
        if (piece.written instanceof Uint8Array && piece.written.length > Buffer.poolSize)
          spares.push(piece.written.buffer as ArrayBuffer);
        mergePredicted(total, piece, lineOffset);
        mergeStrays(strays, piece.strays, lineOffset);
      },
    },
  );
  if (pass.rows === 0) throw noRows();

  const { tally, unknownLabels, baseless } = total;
  const classes = model.classes.map(({ name }) => name);
  const isEvaluated = tally.rows > unknownLabels.count;
  const strangeLabels = isEvaluated
    ? `The model does not know the label of ${counted(unknownLabels.count, 'row')} ${where(unknownLabels)}, counted as wrong: ${examplesOf(unknownLabels)}.`
    : `The model knows none of the file's labels, such as ${examplesOf(unknownLabels)}, so it cannot check its answers. Its classes are ${listed(classes.map(quoted))}.`;
  if (!output && !isEvaluated)
    throw new ModelError(tally.rows > 0 ? strangeLabels : `No row has a label in ${quoted(model.target)}.`);

  const names = model.columns.map(({ name }) => name);
  const unseenNotes = total.unseen.flatMap((unseen, at) => {
    const what =
      unseen.examples.size > 0
        ? `a value that the model has not learned, such as ${examplesOf(unseen)}`
        : 'no known word';
    return noteOn(
      unseen,
      `In ${quoted(names[at])}, ${counted(unseen.count, 'row has', 'rows have')} ${what} ${where(unseen)}.`,
    );
  });
  const { reading, notes: readingNotes } = account(survey, pass, columns);
  const notes = [
    ...(absent.length > 0
      ? [{ text: `The file lacks ${listed(absent.map(quoted))}, so the answers rest on the other columns.` }]
      : []),
    ...(isEvaluated && model.sources.some((source) => isSource(survey.table.file, source))
      ? [{ text: 'The model learned from these rows, so it does better on them than it will on new ones.' }]
      : []),
    ...noteOn(unknownLabels, strangeLabels),
    ...noteOn(
      baseless,
      `${counted(baseless.count, 'row')} ${where(baseless)} got only the prior, for lack of usable evidence.`,
    ),
    ...bounded(unseenNotes, 'unseen values'),
    ...strayNotes(names, strays),
    ...readingNotes,
  ];
  const evaluation = isEvaluated ? summarise(tally, 0) : undefined;
  return { pass, summary: { rows: pass.rows, classes, counts: total.counts, evaluation, reading, notes } };
}
