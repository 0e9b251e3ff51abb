import { isUsed, type Model } from '../../bayes/model';
import { ModelError } from '../../bayes/model-error';
import { listed, quoted } from '../../bayes/phrases';
import { fieldFor, labelField } from '../profile/fields';
import { locateColumns } from '../profile/locate';
import type { Survey } from '../profile/survey';
import { templateOfModel } from '../profile/templates';
import type { Field } from '../reading/decoder';
import type { Data } from '../reading/table';

/** Where a model's columns are in a file. */
export interface Match {
  survey: Survey;
  /** In the model's order; undefined for a column that is unused or absent. */
  columns: (Field | undefined)[];
  target?: Field;
  absent: string[];
}

export function matchColumns(model: Model, data: Data, isQuick = false): Match {
  const { survey, positions } = locateColumns(templateOfModel(model), data, isQuick);
  const used = model.columns.filter(isUsed).map(({ name }) => name);
  const absent = used.filter((name) => !positions.has(name));
  if (absent.length === used.length) {
    throw new ModelError(
      `The file has none of the model's columns. The model needs ${listed(used.map(quoted))}; the file has ${listed(survey.table.layout.names.map(quoted))}.`,
    );
  }
  const target = positions.get(model.target);
  return {
    survey,
    columns: model.columns.map((column) =>
      positions.has(column.name) ? fieldFor(column, positions.get(column.name)!, survey) : undefined,
    ),
    target: target === undefined ? undefined : labelField(survey, target),
    absent,
  };
}
