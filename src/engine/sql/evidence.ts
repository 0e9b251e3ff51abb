import type { Densities, Formula } from '../../bayes/formula';
import { categoryCases } from './categories';
import { type Dialect, number } from './dialects';

export interface Setting {
  dialect: Dialect;
  classes: number;
  keepCase: boolean;
}

/** Beyond this many deviations a square overflows, and within its inverse it underflows. PostgreSQL stops at either. */
const FARTHEST = 1e150;

/** The operations are in the scorer's order, so that they round as its do. */
function densityBranches(cell: string, densities: Densities, far: string, dialect: Dialect): string[] {
  const { means, precisions, constants } = densities;
  const write = (value: number): string => number(value, dialect);
  const labels = [...means.keys()];
  const spread = 1 / Math.sqrt(Math.max(...precisions));
  const logs = labels.map((label) => {
    const step = `(${cell} ${means[label] < 0 ? '+' : '-'} ${write(Math.abs(means[label]))})`;
    return `\n    ${write(constants[label])} - ${write(precisions[label])} * ${step} * ${step}`;
  });
  const atZero = labels.map((label) => write(constants[label] - precisions[label] * means[label] * means[label]));
  const bound = (deviations: number): string => write(Number((spread * deviations).toPrecision(1)));
  return [
    `WHEN ABS(${cell}) > ${bound(FARTHEST)} THEN ${far}`,
    ...(means.includes(0)
      ? [`WHEN ABS(${cell}) < ${bound(1 / Math.sqrt(FARTHEST))} THEN ${dialect.array(atZero)}`]
      : []),
    `ELSE ${dialect.array(logs).replaceAll(' \n    ', '\n    ')}`,
  ];
}

/** What a cell adds to each class's score, as an array. `isNumber` says whether `cell` is a double or a text. */
export function evidenceOf(cell: string, isNumber: boolean, formula: Formula, setting: Setting): string {
  const { dialect, classes, keepCase } = setting;
  const write = (value: number): string => number(value, dialect);
  const all = (value: number): string => dialect.array(Array<string>(classes).fill(write(value)));
  const rowOf = (logs: Float64Array, row: number): string =>
    dialect.array(Array.from(logs.subarray(row * classes, (row + 1) * classes), write));
  const cases = (branches: string[]): string => `CASE\n  ${branches.join('\n  ')}\nEND`;

  switch (formula.shape) {
    case 'values': {
      const rows = formula.keys.map((key, row): [string, string] => [key, rowOf(formula.logs, row)]);
      if (!isNumber) return `COALESCE(${[...categoryCases(cell, rows, all(0), keepCase, dialect), all(0)].join(', ')})`;
      return cases([...rows.map(([key, row]) => `WHEN ${cell} = ${write(Number(key))} THEN ${row}`), `ELSE ${all(0)}`]);
    }
    case 'ranges': {
      const { edges, hasMissing, logs } = formula;
      const first = Number(hasMissing);
      return cases([
        `WHEN ${cell} IS NULL THEN ${hasMissing ? rowOf(logs, 0) : all(0)}`,
        ...edges.map((edge, at) => `WHEN ${cell} <= ${write(edge)} THEN ${rowOf(logs, first + at)}`),
        `ELSE ${rowOf(logs, first + edges.length)}`,
      ]);
    }
    case 'amount': {
      const products = Array.from(formula.logs, (log) => `${cell} * ${write(log)}`);
      return cases([`WHEN ${cell} > 0 THEN ${dialect.array(products)}`, `ELSE ${all(0)}`]);
    }
    case 'normal': {
      const far = all(formula.tempered ? 0 : -Infinity);
      return cases([`WHEN ${cell} IS NULL THEN ${all(0)}`, ...densityBranches(cell, formula, far, dialect)]);
    }
  }
}
