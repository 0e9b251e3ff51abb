import * as z from 'zod/mini';

const count = z.int().check(z.gte(0));

/** A row's line, its label, the class predicted, and that class's probability. */
const caseSchema = z.tuple([count, count, count, z.number()]);

export const evaluationSchema = z.object({
  rows: count,
  /** 0 when the rows came from another file. */
  folds: count,
  accuracy: z.number(),
  logLoss: z.number(),
  /** The accuracy of always guessing the commonest class. */
  baseline: z.number(),
  /** Rows whose label is no class of the model; they count as wrong. */
  unknownLabels: count,
  /** The cells that are not empty: label, predicted class, rows, and the lines of the first of them. */
  confusion: z.array(z.tuple([count, count, count, z.array(count)])),
  /** By tenths of the predicted class's probability: rows, their mean probability, and the share that was right. */
  reliability: z.array(z.tuple([count, z.number(), z.number()])),
  leastCertain: z.array(caseSchema),
  likeliestMislabelled: z.array(caseSchema),
  /** For two classes, with the second as the positive one. */
  ranking: z.optional(
    z.object({
      area: z.number(),
      /** False and true positive rates. */
      curve: z.array(z.tuple([z.number(), z.number()])),
      /** For each threshold from 0 to 1 in hundredths: the negative and the positive rows at or above it. */
      negativesAbove: z.array(count).check(z.length(101)),
      positivesAbove: z.array(count).check(z.length(101)),
    }),
  ),
});

export type Evaluation = z.output<typeof evaluationSchema>;
export type Case = z.output<typeof caseSchema>;
