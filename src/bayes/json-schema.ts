import { toJSONSchema } from 'zod/mini';
import { modelFileSchema } from './model-file';

/** What the editor shows for each field of that name. */
const DESCRIPTIONS = new Map(
  Object.entries({
    version: 'The version of this format.',
    target: 'The column that the model predicts.',
    targetPosition: 'Where the target stood among the columns, from 0.',
    options: 'What the model was trained with.',
    sources: 'The files that it learned from. Line numbers in the model run on through them, in this order.',
    path: "From the model's folder. Absent for data that has no such path.",
    hash: 'Of the whole of a file up to 1 MB, and of samples of a larger one.',
    choices: 'How the user said that the file is to be read.',
    reading: 'How it was read.',
    classes: 'In the order of the numbers in every row of counts.',
    offset: 'What Auto adds to the log prior.',
    columns: "Every column but the target, in the first file's order.",
    written: "How the column's numbers were written, if not plainly.",
    leftOut: 'Why the column is not used.',
    terms: 'The likelihoods whose logs are summed.',
    dormant: 'The counts of a column that is left out until an update gives it a second value.',
    threshold: 'A number is on above this.',
    levels: "The column's values, if it has at most two.",
    edges: 'The bounds between bins. A number on an edge falls below it.',
    width: 'How far the bins are smoothed, in bins.',
    counts:
      'Each row is a key, then a number for each class. An empty key is the missing cell; in a text, the rows that have one.',
    evaluation: 'The result on held-out rows.',
  }),
);

const COUNTS_ROW = { type: 'array', items: [{ type: 'string' }], additionalItems: { type: 'number' } };

export const jsonSchema = toJSONSchema(modelFileSchema, {
  target: 'draft-7',
  io: 'input',
  unrepresentable: 'any',
  override({ jsonSchema: part, path }) {
    const description = DESCRIPTIONS.get(String(path.at(-1)));
    if (description) part.description = description;
    if (path.at(-1) === 'counts') Object.assign(part, { type: 'array', items: COUNTS_ROW });
  },
});
