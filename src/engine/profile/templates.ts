import { classFinder } from '../../bayes/classes';
import { formOf, type Model } from '../../bayes/model';
import { valueFinder } from '../../bayes/spelling';
import { isNumber } from '../../csv/numbers';
import type { Template } from './locate';
import type { Survey } from './survey';

export function templateOfModel(model: Model): Template {
  const { target, targetPosition, sources } = model;
  const columns = new Map(model.columns.map((column) => [column.name, column]));
  return {
    ...sources[0].reading,
    names: [...columns.keys()].toSpliced(targetPosition, 0, target),
    target,
    holds(name, cell) {
      const column = columns.get(name);
      if (!column) return classFinder(model)(cell) >= 0;
      if (column.kind === 'number') return isNumber(cell);
      return formOf(column) === 'categories' ? valueFinder(column.terms[0].counts.keys, false)(cell) >= 0 : undefined;
    },
  };
}

export function templateOfSurvey({ table, columns, decimal, emptyLastColumns }: Survey, target: string): Template {
  const { names, header, delimiter } = table.layout;
  return {
    names,
    target,
    header,
    delimiter,
    decimal,
    emptyLastColumns,
    holds(name, cell) {
      const { values } = columns[names.indexOf(name)];
      if (values.length === 0) return undefined;
      if (values.filter(isNumber).length > values.length / 2) return isNumber(cell);
      return values.includes(cell) || (new Set(values).size < values.length / 2 ? false : undefined);
    },
  };
}
