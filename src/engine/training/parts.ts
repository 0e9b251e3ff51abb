import { sum } from '../../bayes/counts';
import { ModelError } from '../../bayes/model-error';
import type { Source } from '../../bayes/provenance';
import { isUnlabelled } from '../../csv/cells';
import { isNumber, withoutUnit } from '../../csv/numbers';
import { fingerprint, type Snapshot } from '../input';
import { Problem, problemOf } from '../problem';
import { type Inference, inferKind } from '../profile/kinds';
import { type Located, locateColumns, type Template } from '../profile/locate';
import { checkTrainable, likeliestTarget } from '../profile/profile';
import { presentCells, survey } from '../profile/survey';
import { templateOfSurvey } from '../profile/templates';
import type { Data } from '../reading/table';
import { findColumn } from './plan';

export interface TrainingFile {
  data: Data;
  /** Its path from the model's folder. */
  path?: string;
}

/** One of the files that a model learns from. */
export interface Part extends Located {
  data: Data;
  source: Omit<Source, 'reading' | 'lines'>;
}

/** Names the file in whatever goes wrong. */
export async function inFile<T>({ input }: Data, work: () => T | Promise<T>): Promise<T> {
  try {
    return await work();
  } catch (error) {
    throw problemOf(error, input.name);
  }
}

function sourceOf({ data: { input, choices }, path }: TrainingFile, file: Snapshot): Part['source'] {
  return { name: input.name.replace(/^.*[/\\]/, ''), path, size: file.size, hash: fingerprint(file), choices };
}

/** A further file, whose rows must not have been counted before. */
export function openPart(file: TrainingFile, template: Template, earlier: Part['source'][]): Promise<Part> {
  return inFile(file.data, () => {
    const located = locateColumns(template, file.data);
    const source = sourceOf(file, located.survey.table.file);
    const same = earlier.find(({ size, hash }) => size === source.size && hash === source.hash);
    if (same) throw new ModelError(`The model already has these rows, from ${same.name}, and would count them twice.`);
    if (source.path !== undefined && earlier.some(({ path }) => path === source.path)) {
      throw new Problem({
        cause:
          'The model already learned from this file, which has changed since, so some rows could count twice. Retrain the model, or put the new rows in a file of their own.',
      });
    }
    return { ...located, data: file.data, source };
  });
}

/** The first file gives the columns their names. Without `reference`, the target is its likeliest label column. */
export async function openParts(files: TrainingFile[], reference?: string): Promise<{ parts: Part[]; target: string }> {
  const [{ data }, ...others] = files;
  const first = survey(data);
  const { names } = first.table.layout;
  checkTrainable(first.table);
  const target = names[reference === undefined ? likeliestTarget(first) : findColumn(names, reference)];
  const positions = new Map(names.map((name, position) => [name, position]));
  const parts: Part[] = [{ survey: first, positions, data, source: sourceOf(files[0], first.table.file) }];
  for (const file of others) {
    const earlier = parts.map(({ source }) => source);
    parts.push(await openPart(file, templateOfSurvey(first, target), earlier));
  }
  return { parts, target };
}

/** A part's present cells in a column. A few rows without a label, such as footnotes, have no say. */
function valuesReader({ survey: { rows, columns }, positions }: Part, target: string): (name: string) => string[] {
  const labelled = rows.filter((cells) => !isUnlabelled(cells[positions.get(target) ?? -1] ?? ''));
  const isFiltered = labelled.length < rows.length && labelled.length > rows.length / 2;
  return (name) => {
    const position = positions.get(name);
    if (position === undefined) return [];
    const { values, unit } = columns[position];
    return isFiltered ? presentCells(labelled, position).map((cell) => withoutUnit(cell, unit)) : values;
  };
}

/** Each column's kind, from the glimpses of all the files. */
export function inferKinds(parts: Part[], target: string): Map<string, Inference> {
  const seen = parts.map(({ survey }) => survey.rows.length);
  const share = sum(seen) / sum(seen.map((rows, at) => rows / parts[at].survey.share)) || 1;
  const readers = parts.map((part) => valuesReader(part, target));
  const [{ positions, survey: first }] = parts;
  return new Map(
    [...positions].map(([name, position]) => {
      const values = ([] as string[]).concat(...readers.map((read) => read(name)));
      const { mark, unit } = first.columns[position];
      const inference = inferKind(name, values, share, first.columns[position]);
      const isDecorated = (value: string): boolean => (mark === ',' || Number.isNaN(Number(value))) && isNumber(value);
      return [
        name,
        {
          ...inference,
          written:
            unit || (inference.kind === 'number' && values.some(isDecorated)) ? { decimal: mark, unit } : undefined,
        },
      ];
    }),
  );
}
