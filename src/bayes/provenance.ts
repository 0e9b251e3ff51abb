import * as z from 'zod/mini';
import { readingChoicesSchema } from './options';

export const noteSchema = z.object({ text: z.string(), line: z.optional(z.int()) });

/** Something that the user should know; about the data if it has a line. */
export type Note = z.output<typeof noteSchema>;

export const readingSchema = z.object({
  encoding: z.string(),
  delimiter: z.string(),
  header: z.boolean(),
  decimal: z.enum(['.', ',']),
  /** Columns at the end that have no name and no values, as a separator at the end of each line makes. */
  emptyLastColumns: z.int(),
  rows: z.int(),
  skipped: z.array(z.object({ reason: z.string(), count: z.int(), firstLine: z.int() })),
});

/** How a file was read. */
export type Reading = z.output<typeof readingSchema>;

export const sourceSchema = z.object({
  name: z.string(),
  /** From the model's folder, with `/` between parts. Absent for data that has no such path. */
  path: z.optional(z.string()),
  size: z.int(),
  hash: z.string(),
  choices: readingChoicesSchema,
  lines: z.int().check(z.gte(0)),
  reading: readingSchema,
});

/** A file that a model learned from. */
export type Source = z.output<typeof sourceSchema>;

/** A line of one of a model's files. */
export interface Place {
  source: number;
  line: number;
}

/** A model numbers lines on through its files, in their order. */
export function placeOf(sources: Source[], line: number): Place {
  let source = 0;
  while (source < sources.length - 1 && line > sources[source].lines) line -= sources[source++].lines;
  return { source, line };
}
