import { classFinder } from '../../bayes/classes';
import { formOf, isUsed, type Model } from '../../bayes/model';
import { ModelError } from '../../bayes/model-error';
import { counted, listed, quoted } from '../../bayes/phrases';
import { valueFinder } from '../../bayes/spelling';
import { isMissing } from '../../csv/cells';
import { looseName } from '../../csv/header';
import type { Expectation } from '../../csv/layout';
import { isNumber } from '../../csv/numbers';
import { survey, type Survey } from '../profile/survey';
import type { Field } from '../reading/decoder';
import type { Data } from '../reading/table';
import { fieldFor, labelField } from '../training/plan';

/** Where a model's columns are in a file. */
export interface Match {
  survey: Survey;
  /** In the model's order; undefined for a column that is unused or absent. */
  columns: (Field | undefined)[];
  target?: Field;
  absent: string[];
}

/** The training file's columns in order, without those that a separator at the end of each line made. */
function trainingNames(model: Model): string[] {
  const names = model.columns.map(({ name }) => name);
  names.splice(model.targetPosition, 0, model.target);
  return names.slice(0, names.length - model.sources[0].reading.emptyLastColumns);
}

const withoutTarget = (model: Model): string[] => trainingNames(model).filter((name) => name !== model.target);

/** Whether a row's cells, taken by position, are mostly what the model's columns held. */
function holdsData(model: Model, cells: string[]): boolean {
  const columns = new Map(model.columns.map((column) => [column.name, column]));
  const names = cells.length < trainingNames(model).length ? withoutTarget(model) : trainingNames(model);
  const verdicts = names.slice(0, 200).flatMap((name, position) => {
    const cell = cells[position]?.trim() ?? '';
    const column = columns.get(name);
    if (isMissing(cell)) return [];
    if (looseName(cell) === looseName(name)) return false;
    if (!column) return classFinder(model)(cell) >= 0;
    if (column.kind === 'number') return isNumber(cell);
    return formOf(column) === 'categories' ? valueFinder(column.terms[0].counts.keys, false)(cell) >= 0 : [];
  });
  return verdicts.length > 0 && verdicts.filter(Boolean).length >= 0.7 * verdicts.length;
}

function expectation(model: Model): Expectation {
  const { header, delimiter } = model.sources[0].reading;
  return { names: trainingNames(model), header, delimiter, isData: (cells) => holdsData(model, cells) };
}

function byName(wanted: string[], names: string[]): Map<string, number> {
  const exact = new Map(names.map((name, position) => [name, position]));
  const isWanted = new Set(wanted);
  const loose = new Map<string, number>();
  names.forEach((name, position) => {
    if (!isWanted.has(name) && !loose.has(looseName(name))) loose.set(looseName(name), position);
  });
  const positions = new Map<string, number>();
  for (const name of wanted) {
    const position = exact.get(name) ?? loose.get(looseName(name));
    if (position === undefined) continue;
    positions.set(name, position);
    if (!exact.has(name)) loose.delete(looseName(name));
  }
  return positions;
}

function byPosition(model: Model, { table, emptyLastColumns }: Survey): Map<string, number> {
  const all = trainingNames(model);
  const { width } = table.shape;
  const trailing = Math.min(emptyLastColumns, model.sources[0].reading.emptyLastColumns);
  const filled = [width - trailing, width - emptyLastColumns].find(
    (size) => size === all.length || size === all.length - 1,
  );
  if (filled === undefined) {
    throw new ModelError(
      `Columns match by position here, for lack of a header, but the file has ${counted(width, 'column')} where the model needs ${all.length}, or ${all.length - 1} without the target: ${listed(all.map(quoted))}.`,
    );
  }
  return new Map((filled === all.length ? all : withoutTarget(model)).map((name, position) => [name, position]));
}

export function matchColumns(model: Model, data: Data, isQuick = false): Match {
  const surveyed = survey(data, expectation(model), isQuick);
  const { header, names } = surveyed.table.layout;
  const used = model.columns.filter(isUsed).map(({ name }) => name);
  const named = byName([model.target, ...model.columns.map(({ name }) => name)], names);
  const hasNames = header && (model.sources[0].reading.header || used.some((name) => named.has(name)));
  const positions = hasNames ? named : byPosition(model, surveyed);
  const absent = used.filter((name) => !positions.has(name));
  if (absent.length === used.length) {
    throw new ModelError(
      `The file has none of the model's columns. The model needs ${listed(used.map(quoted))}; the file has ${listed(names.map(quoted))}.`,
    );
  }
  const target = positions.get(model.target);
  return {
    survey: surveyed,
    columns: model.columns.map((column) =>
      positions.has(column.name) ? fieldFor(column, positions.get(column.name)!, surveyed) : undefined,
    ),
    target: target === undefined ? undefined : labelField(surveyed, target),
    absent,
  };
}
