import type { Model } from '../bayes/model';
import { outlineOf, valueName } from '../bayes/outline';
import { describeColumns, rowsToShow, tellingWords, type TermView } from '../bayes/parameters';
import { rounded, shortened, toSpreadOf, withCommas } from '../bayes/phrases';
import { probability } from '../bayes/tables';
import { modelText } from './summaries';
import { printable, table } from './text';

const MAX_VALUES = 70;
const MAX_WORDS = 15;

function termText({ table: parameters }: TermView, classes: string[]): string {
  if (parameters.shape === 'normal') {
    const write = toSpreadOf(parameters.classes);
    const rows = parameters.classes.map(({ count, mean, variance }, label) => [
      classes[label],
      rounded(count),
      write(mean),
      write(Math.sqrt(variance)),
    ]);
    return table([['class', 'rows', 'mean', 'standard deviation'], ...rows]);
  }
  if (parameters.shape === 'words') {
    const rows = tellingWords(parameters, classes.length, MAX_WORDS).map((words, label) => [
      classes[label],
      words.map(({ row }) => parameters.keys[row]).join(', '),
    ]);
    return table([['class', `most telling of ${withCommas(parameters.keys.length)} words`], ...rows], 2);
  }
  const shown = rowsToShow(parameters, classes.length, MAX_VALUES).slice(0, MAX_VALUES);
  const rows = shown.map((row) => [
    shortened(valueName(parameters.keys[row]), 40),
    ...classes.map(
      (_, label) => `${probability(parameters, row, label).toFixed(4)} (${rounded(parameters.count(row, label))})`,
    ),
  ]);
  const more = parameters.keys.length - shown.length;
  return (
    table([[`${parameters.meaning} (count)`, ...classes], ...rows]) +
    (more > 0 ? `  and ${withCommas(more)} rarer values\n` : '')
  );
}

/** A model's summary, then its tables, the most telling column first. */
export function parametersText(model: Model): string {
  const classes = model.classes.map(({ name }) => shortened(name, 30));
  const tables = describeColumns(model).flatMap(({ column, terms }) =>
    terms.map((view) => {
      const weight = view.term.weight === undefined ? '' : `, weight ${view.term.weight.toFixed(2)}`;
      return `\n${printable(column.name)} (${column.kind}${weight})\n${termText(view, classes)}`;
    }),
  );
  return modelText(outlineOf(model)) + tables.join('');
}
