import * as z from 'zod/mini';
import { ModelError } from './model-error';
import { KINDS, VARIANTS } from './variants';

const atLeastZero = (name: string): z.ZodMiniNumber<number> => {
  const message = `${name} must be a number of 0 or more.`;
  return z.number(message).check(z.gte(0, message), z.lte(1e100, `${name} is too large.`));
};

const FOLDS = 'The number of folds must be 0, or a whole number from 2 to 100.';

export const optionsSchema = z.object({
  variant: z._default(z.enum(VARIANTS), 'auto'),
  alpha: z._default(atLeastZero('Alpha'), 1),
  varSmoothing: z._default(atLeastZero('The variance smoothing'), 1e-9),
  binarize: z.optional(z.number('The threshold to binarize at must be a number.')),
  norm: z._default(z.boolean(), false),
  prior: z._default(
    z.union([z.enum(['frequency', 'uniform']), z.array(z.tuple([z.string(), z.number()]))]),
    'frequency',
  ),
  /** The column that weights rows. */
  weight: z.optional(z.string()),
  /** Kinds that the user chose, by column. */
  kinds: z._default(z.array(z.tuple([z.string(), z.enum(KINDS)])), []),
  keepCase: z._default(z.boolean(), false),
  folds: z._default(z.int(FOLDS).check(z.refine((folds) => folds === 0 || (folds >= 2 && folds <= 100), FOLDS)), 5),
});

export type Options = z.output<typeof optionsSchema>;

/** Checks options and fills in the defaults. */
export function parseOptions(given: Partial<Options>): Options {
  const result = optionsSchema.safeParse(given);
  if (!result.success) throw new ModelError(result.error.issues[0].message);
  return result.data;
}

/** How the user said that a file is to be read; the rest is detected. */
export const readingChoicesSchema = z.object({
  encoding: z.optional(z.string()),
  delimiter: z.optional(z.string()),
  header: z.optional(z.boolean()),
  decimal: z.optional(z.enum(['.', ','])),
  skipBadRows: z.optional(z.boolean()),
});

export type ReadingChoices = z.output<typeof readingChoicesSchema>;
