import * as z from 'zod/mini';
import { priorOf } from './classes';
import { type Counts, emptyCounts } from './counts';
import { evaluationSchema } from './evaluation/schema';
import { likelihoodOf, LIKELIHOODS } from './likelihoods';
import type { Term } from './likelihoods/likelihood';
import { formOf, isUsed, type Model } from './model';
import { ModelError } from './model-error';
import { optionsSchema } from './options';
import { quoted } from './phrases';
import { noteSchema, sourceSchema } from './provenance';
import { keyOrder } from './spelling';
import { KINDS } from './variants';

const FORMAT = 'naive-bayes';
const VERSION = 1;

const atLeastZero = z.number().check(z.gte(0));

const termSchema = z.object({
  likelihood: z.enum(Object.keys(LIKELIHOODS)),
  weight: z.optional(atLeastZero),
  threshold: z.optional(z.number()),
  levels: z.optional(z.array(z.number()).check(z.maxLength(2))),
  alpha: z.optional(z.number().check(z.gt(0))),
  width: z.optional(atLeastZero),
  edges: z.optional(z.array(z.number()).check(z.maxLength(255))),
  /** Each row is a key, then a number for each class. There may be millions, so `loadCounts` checks them as it copies them. */
  counts: z.custom<[string, ...number[]][]>(
    (rows) => Array.isArray(rows) && rows.every((row) => Array.isArray(row) && typeof row[0] === 'string'),
  ),
});

export const modelFileSchema = z.object({
  format: z.literal(FORMAT),
  version: z.literal(VERSION),
  target: z.string(),
  targetPosition: z.int().check(z.gte(0)),
  options: optionsSchema,
  sources: z.array(sourceSchema).check(z.minLength(1)),
  classes: z
    .array(
      z.object({
        name: z.string(),
        count: z.int().check(z.gt(0)),
        weight: z.number().check(z.gt(0)),
        offset: z.optional(z.number()),
      }),
    )
    .check(z.minLength(2)),
  notes: z.array(noteSchema),
  columns: z.array(
    z.object({
      name: z.string(),
      kind: z.enum(KINDS),
      written: z.optional(z.object({ decimal: z.enum(['.', ',']), unit: z.optional(z.string()) })),
      leftOut: z.optional(z.string()),
      terms: z.array(termSchema),
      dormant: z.optional(z.array(termSchema)),
    }),
  ),
  evaluation: z.optional(evaluationSchema),
});

type ModelFile = z.output<typeof modelFileSchema>;
type SavedTerm = z.output<typeof termSchema>;
type SavedCounts = SavedTerm['counts'];

/** JSON with each table row and each small record on a line of its own, so that a diff shows what changed. */
function layOut(value: unknown, indent: string): string {
  if (typeof value !== 'object' || value === null) return JSON.stringify(value);
  const inner = `${indent}  `;
  if (Array.isArray(value)) {
    if (typeof value[0] !== 'object') return JSON.stringify(value);
    return `[\n${inner}${value.map((item) => layOut(item, inner)).join(`,\n${inner}`)}\n${indent}]`;
  }
  const entries = Object.entries(value).filter(([, item]) => item !== undefined);
  const fields = entries.map(([key, item]) => `"${key}": ${layOut(item, inner)}`);
  const isFlat = entries.every(([, item]) => typeof item !== 'object');
  return isFlat ? `{${fields.join(', ')}}` : `{\n${inner}${fields.join(`,\n${inner}`)}\n${indent}}`;
}

function saveCounts(counts: Counts, isVocabulary: boolean): SavedCounts {
  const rows = isVocabulary ? keyOrder(counts.keys) : counts.keys.map((_, row) => row);
  return rows.map((row) => {
    const saved: SavedCounts[number] = [counts.keys[row]];
    for (let label = 0; label < counts.classes; label++) saved.push(counts.cells[row * counts.classes + label]);
    return saved;
  });
}

/** The fields are in one order, however the term came by them. */
function saveTerm(term: Term): SavedTerm {
  const { likelihood, weight, threshold, levels, alpha, width, edges } = term;
  const counts = saveCounts(term.counts, likelihoodOf(term).form !== 'numbers');
  return { likelihood, weight, threshold, levels, alpha, width, edges, counts };
}

export function formatModel(model: Model): string {
  const { target, targetPosition, options, sources, classes, notes, evaluation } = model;
  const columns = model.columns.map(({ name, kind, written, leftOut, terms, dormant }) => ({
    name,
    kind,
    written,
    leftOut,
    terms: terms.map(saveTerm),
    dormant: dormant?.map(saveTerm),
  }));
  const file: ModelFile = {
    format: FORMAT,
    version: VERSION,
    target,
    targetPosition,
    options,
    sources,
    classes,
    notes,
    columns,
    evaluation,
  };
  return `${layOut(file, '')}\n`;
}

const damaged = (detail: string): ModelError =>
  new ModelError(`The model file is damaged: ${detail}. Restore it, or train the model again.`);

function loadCounts(saved: SavedCounts, classes: number): Counts {
  const counts = emptyCounts(
    saved.map(([key]) => key),
    classes,
  );
  saved.forEach((row, at) => {
    for (let label = 0; label < classes; label++) {
      if (row.length !== classes + 1 || !Number.isFinite(row[label + 1]))
        throw damaged(`the row ${quoted(row[0])} does not have a number for each class`);
      counts.cells[at * classes + label] = row[label + 1] as number;
    }
  });
  return counts;
}

function parseJson(text: string): { format?: unknown; version?: unknown } | null {
  try {
    return JSON.parse(text.replace(/^\ufeff/, '')) as object | null;
  } catch {
    throw damaged('it is not valid JSON');
  }
}

/** Checks what the schema cannot: that the parts fit each other. */
function checkParts(model: Model): void {
  for (const column of model.columns) {
    const fits = column.terms.every(
      (term) => likelihoodOf(term).isWhole(term) && likelihoodOf(term).form === formOf(column),
    );
    if (!fits) throw damaged(`the counts of column ${quoted(column.name)} are not whole`);
  }
  if (!model.columns.some(isUsed)) throw damaged('it has no columns');
  const { confusion = [], leastCertain = [], likeliestMislabelled = [] } = model.evaluation ?? {};
  const pairs = [...confusion, ...[...leastCertain, ...likeliestMislabelled].map(([, ...pair]) => pair)];
  if (pairs.some(([label, predicted]) => Math.max(label, predicted) >= model.classes.length)) {
    throw damaged('its evaluation names a class that it does not have');
  }
  priorOf(model);
}

export function parseModel(text: string): Model {
  const json = /^\s*(\{|$)/.test(text) ? parseJson(text) : null;
  if (json?.format !== FORMAT) {
    throw new ModelError(
      'This is not a Naive Bayes model file, or it is damaged. Training makes one, named *.bayes.json.',
    );
  }
  if (typeof json.version === 'number' && json.version > VERSION) {
    throw new ModelError(
      `This model was saved by a newer version (format ${json.version}). Update Naive Bayes to open it.`,
    );
  }
  const result = modelFileSchema.safeParse(json);
  if (!result.success) throw damaged(`${result.error.issues[0].path.join('.')} is missing or wrong`);
  const file = result.data;
  const loadTerm = (term: SavedTerm): Term => ({ ...term, counts: loadCounts(term.counts, file.classes.length) });
  const model: Model = {
    ...file,
    columns: file.columns.map((column) => ({
      ...column,
      terms: column.terms.map(loadTerm),
      dormant: column.dormant?.map(loadTerm),
    })),
  };
  checkParts(model);
  return model;
}
