import type { Formula, SqlDialect } from '../../bayes/formula';
import { formOf, type Model } from '../../bayes/model';
import { ModelError } from '../../bayes/model-error';
import { listed, quoted } from '../../bayes/phrases';
import { Scorer } from '../../bayes/scorer';
import { RECIPES } from '../../bayes/variants';
import { categoryCell } from './categories';
import { comment, type Dialect, DIALECTS, number, tableName } from './dialects';
import { evidenceOf } from './evidence';

const ROW = 'input_row';
/** e to a lower power underflows, which is an error in PostgreSQL. */
const LEAST_EXPONENT = -700;
/** Engines limit how deep an expression may nest, so longer sums go in brackets. */
const LONGEST_SUM = 200;

/** A part of the query with its own name: an item of a SELECT list. */
type Item = [expression: string, name: string, remark?: string];

function sumOf(parts: string[]): string {
  if (parts.length <= LONGEST_SUM) return parts.join(' + ');
  const groups = Array.from({ length: Math.ceil(parts.length / LONGEST_SUM) }, (_, group) =>
    parts.slice(group * LONGEST_SUM, (group + 1) * LONGEST_SUM),
  );
  return sumOf(groups.map((group) => `(${sumOf(group)})`));
}

/** Texts may hold line breaks, so lines are indented only where they lie outside quotes. */
const indent = (sql: string, dialect: SqlDialect): string =>
  sql.replace(dialect === 'spark' ? /'(?:[^'\\]|\\.)*'|`[^`]*`|\n/gs : /'[^']*'|"[^"]*"|\n/g, (found) =>
    found === '\n' ? '\n  ' : found,
  );

function cellOf(name: string, isNumber: boolean, formula: Formula, dialect: Dialect): string {
  const cell = `${ROW}.${dialect.name(name)}`;
  if (!isNumber && formula.shape === 'values') return categoryCell(cell, formula.keys, dialect);
  // Every engine here sorts NaN above infinity.
  return `CASE WHEN ABS(${dialect.toNumber(cell)}) < ${number(Infinity, dialect)}\n  THEN ${dialect.toNumber(cell)} END`;
}

/** One SELECT that adds the predicted class and each class's probability to a table's rows. */
export function scoringQuery(model: Model, engine: SqlDialect, table: string): string {
  const texts = model.columns.filter((column) => formOf(column) === 'words').map(({ name }) => quoted(name));
  if (texts.length > 0) {
    throw new ModelError(
      `The model uses the text in ${listed(texts)}, and SQL cannot split text into the same words. Ignore the text and retrain, or predict a file.`,
    );
  }
  const dialect = DIALECTS[engine];
  const { start, columns, classes } = new Scorer(model);
  const write = (value: number): string => number(value, dialect);
  const labels = [...start.keys()];
  const cells: Item[] = [];
  const evidence: Item[] = [];
  const peaks: Item[] = [];
  const addends = start.map((score) => [write(score)]);

  model.columns.forEach(({ name, kind }, column) => {
    const formulas = columns[column].map(({ formula }) => formula!);
    if (formulas.length === 0) return;
    const cell = dialect.name(name === ROW ? `${name} value` : name);
    cells.push([cellOf(name, kind === 'number', formulas[0], dialect), cell]);
    for (const formula of formulas) {
      const [term, peak] = ['term', 'peak'].map((prefix) => `${prefix}_${evidence.length + 1}`);
      const setting = { dialect, classes, keepCase: model.options.keepCase };
      evidence.push([evidenceOf(cell, kind === 'number', formula, setting), term, name]);
      const logs = labels.map((label) => `${term}[${label + dialect.firstIndex}]`);
      const tempered = formula.shape === 'normal' && formula.tempered;
      if (tempered) peaks.push([`GREATEST(${logs.join(', ')})`, peak]);
      logs.forEach((log, label) =>
        addends[label].push(
          tempered ? `${write(tempered.weight)} * GREATEST(${log} - ${peak}, ${tempered.least})` : log,
        ),
      );
    }
  });
  if (evidence.length + peaks.length > (dialect.maxColumns ?? Infinity))
    throw new ModelError(
      'The model has too many columns for one PostgreSQL query. Ignore some and retrain, or use DuckDB.',
    );

  const [scores, odds] = ['score', 'odds'].map((prefix) => labels.map((label) => `${prefix}_${label + 1}`));
  const oddsOf = (score: string, label: number): string =>
    `CASE WHEN best = ${write(-Infinity)} THEN ${write(Math.exp(start[label] - Math.max(...start)))} WHEN ${score} = best THEN 1\n` +
    `  WHEN ${score} - best < ${LEAST_EXPONENT} THEN 0 ELSE EXP(${score} - best) END`;
  const steps: [name: string, purpose: string, carried: string, items: Item[]][] = [
    ['cells', 'Each column as the model reads it.', `${dialect.wholeRow(ROW)} AS ${ROW}`, cells],
    ['evidence', 'What each cell adds to the log score of each class.', ROW, evidence],
    ['peaks', 'Each bell curve is measured from the class that fits it best.', '*', peaks],
    [
      'scores',
      'The log prior plus the evidence.',
      ROW,
      labels.map((label) => [sumOf(addends[label]), scores[label], model.classes[label].name]),
    ],
    ['ranked', 'The highest score.', '*', [[`GREATEST(${scores.join(', ')})`, 'best']]],
    [
      'odds',
      'The odds against the best class. A row that rules out every class gets the prior.',
      ROW,
      labels.map((label) => [oddsOf(scores[label], label), odds[label]]),
    ],
    ['totals', 'What makes the probabilities add up to 1.', '*', [[sumOf(odds), 'total']]],
  ];

  const select = (carried: string, items: Item[], from: string): string => {
    const list = items.map(
      ([expression, name, remark]) => `${remark ? `${comment(remark)}\n` : ''}${expression} AS ${name}`,
    );
    return `${indent(`SELECT\n${[carried, ...list].join(',\n')}`, engine)}\nFROM ${from}`;
  };
  let from = `${tableName(table, dialect)} AS ${ROW}`;
  const definitions = steps
    .filter(([, , , items]) => items.length > 0)
    .map(([step, purpose, carried, items]) => {
      const body = [comment(purpose), select(carried, items, from), dialect.fence ?? []].flat().join('\n');
      from = `bayes_${step}`;
      return `${indent(`${from} AS (\n${body}`, engine)}\n)`;
    });
  // Of classes that tie but for rounding, the first wins.
  const choices = model.classes.map(
    ({ name }, label) => `  WHEN ${odds[label]} >= 1 - 1e-12 THEN ${dialect.text(name)}`,
  );
  const answers: Item[] = [
    [`CASE\n${choices.join('\n')}\nEND`, 'predicted'],
    ...model.classes.map(({ name }, label): Item => [`${odds[label]} / total`, dialect.name(`p_${name}`)]),
  ];
  const title = comment(`${RECIPES[model.options.variant].title} naive Bayes for ${model.target}.`);
  const order = comment(`Arrays hold a number for each class: ${listed(model.classes.map(({ name }) => name))}.`);
  return `${title}\n${order}\nWITH ${definitions.join(',\n')}\n${select(dialect.fieldsOf(ROW), answers, from)}\n`;
}
