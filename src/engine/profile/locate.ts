import { ModelError } from '../../bayes/model-error';
import { counted, listed, quoted } from '../../bayes/phrases';
import type { Reading } from '../../bayes/provenance';
import { isMissing } from '../../csv/cells';
import { looseName } from '../../csv/header';
import type { Data } from '../reading/table';
import { survey, type Survey } from './survey';

/** What is known of the table that another file has to match. */
export interface Template extends Pick<Reading, 'header' | 'delimiter' | 'decimal' | 'emptyLastColumns'> {
  /** All its columns, in order. */
  names: string[];
  target: string;
  /** Whether a cell is like those that a column held; undefined if there is no telling. */
  holds(name: string, cell: string): boolean | undefined;
}

/** A file, and where the template's columns are in it. */
export interface Located {
  survey: Survey;
  positions: Map<string, number>;
}

/** The columns in order, without those that a separator at the end of each line made. */
const filledNames = ({ names, emptyLastColumns }: Template): string[] =>
  names.slice(0, names.length - emptyLastColumns);

const namesFor = (template: Template, width: number): string[] => {
  const all = filledNames(template);
  return width < all.length ? all.filter((name) => name !== template.target) : all;
};

/** Whether a row's cells, taken by position, are mostly what the columns held. */
function isData(template: Template, cells: string[]): boolean {
  const verdicts = namesFor(template, cells.length)
    .slice(0, 200)
    .flatMap((name, position) => {
      const cell = cells[position]?.trim() ?? '';
      if (isMissing(cell)) return [];
      return looseName(cell) !== looseName(name) && (template.holds(name, cell) ?? []);
    });
  return verdicts.length > 0 && verdicts.filter(Boolean).length >= 0.7 * verdicts.length;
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

function byPosition(template: Template, { table, emptyLastColumns }: Survey): Map<string, number> {
  const all = filledNames(template);
  const { width } = table.shape;
  const trailing = Math.min(emptyLastColumns, template.emptyLastColumns);
  const filled = [width - trailing, width - emptyLastColumns].find(
    (size) => size === all.length || size === all.length - 1,
  );
  if (filled === undefined) {
    throw new ModelError(
      `Columns match by position here, for lack of a header, but the file has ${counted(width, 'column')} where the model needs ${all.length}, or ${all.length - 1} without the target: ${listed(all.map(quoted))}.`,
    );
  }
  return new Map(namesFor(template, filled).map((name, position) => [name, position]));
}

export function locateColumns(template: Template, data: Data, isQuick = false): Located {
  const expected = { ...template, names: filledNames(template), isData: (cells: string[]) => isData(template, cells) };
  const surveyed = survey(data, expected, isQuick);
  const { header, names } = surveyed.table.layout;
  const named = byName(template.names, names);
  const hasNames =
    header && (template.header || filledNames(template).some((name) => name !== template.target && named.has(name)));
  return { survey: surveyed, positions: hasNames ? named : byPosition(template, surveyed) };
}
