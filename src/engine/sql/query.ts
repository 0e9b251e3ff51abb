import type { SqlDialect } from '../../bayes/formula';
import { formOf, isUsed, type Model } from '../../bayes/model';
import { ModelError } from '../../bayes/model-error';
import { listed, quoted } from '../../bayes/phrases';
import { Scorer } from '../../bayes/scorer';
import { RECIPES } from '../../bayes/variants';
import { frequencies } from '../../csv/records';
import { categoryCell } from './categories';
import { comment, type Dialect, DIALECTS, number, tableName } from './dialects';
import { evidenceOf } from './evidence';
import { numberCell } from './numbers';
import { chain, type Item, type Step } from './steps';

const ROW = 'input_row';
/** e to a lower power underflows, which is an error in PostgreSQL. */
const LEAST_EXPONENT = -700;
/** Engines limit how deep an expression may nest, so longer sums go in brackets. */
const LONGEST_SUM = 200;

const scoreOf = (label: number): string => `score_${label + 1}`;
const oddsOf = (label: number): string => `odds_${label + 1}`;

function sumOf(parts: string[]): string {
  if (parts.length <= LONGEST_SUM) return parts.join(' + ');
  const groups = Array.from({ length: Math.ceil(parts.length / LONGEST_SUM) }, (_, group) =>
    parts.slice(group * LONGEST_SUM, (group + 1) * LONGEST_SUM),
  );
  return sumOf(groups.map((group) => `(${sumOf(group)})`));
}

function checkExportable({ columns, target }: Model, dialect: Dialect): void {
  const texts = columns.filter((column) => formOf(column) === 'words').map(({ name }) => quoted(name));
  if (texts.length > 0) {
    throw new ModelError(
      `The model uses the text in ${listed(texts)}, and SQL cannot split text into the same words. Ignore the text and retrain, or predict a file.`,
    );
  }
  const alike = frequencies([target, ...columns.map(({ name }) => name)].map((name) => name.toLowerCase()));
  const clash = columns.find((column) => isUsed(column) && alike.get(column.name.toLowerCase())! > 1);
  if (clash && !dialect.isCaseSensitive)
    throw new ModelError(
      `This engine cannot tell ${quoted(clash.name)} from a column whose name differs only in case. Rename one, and retrain.`,
    );
}

/** From the table's cells to a log score for each class. */
function scoringSteps({ classifier, columns, start, classes }: Scorer, dialect: Dialect): Step[] {
  const setting = { dialect, classes, keepCase: classifier.options.keepCase };
  const [cells, evidence, peaks]: Item[][] = [[], [], []];
  const addends = start.map((score) => [number(score, dialect)]);
  classifier.columns.forEach(({ name, kind, written }, column) => {
    const formulas = columns[column].map(({ formula }) => formula!);
    if (formulas.length === 0) return;
    const [raw, cell] = [`${ROW}.${dialect.name(name)}`, dialect.name(name === ROW ? `${name} value` : name)];
    const keys = kind !== 'number' && formulas[0].shape === 'values' && formulas[0].keys;
    cells.push({ sql: keys ? categoryCell(raw, keys, dialect) : numberCell(raw, written, dialect), as: cell });
    for (const formula of formulas) {
      const [term, peak] = ['term', 'peak'].map((prefix) => `${prefix}_${evidence.length + 1}`);
      evidence.push({ sql: evidenceOf(cell, !keys, formula, setting), as: term, remark: name });
      const logs = start.map((_, label) => `${term}[${label + dialect.firstIndex}]`);
      const tempered = formula.shape === 'normal' && formula.tempered;
      if (tempered) peaks.push({ sql: `GREATEST(${logs.join(', ')})`, as: peak });
      logs.forEach((log, label) =>
        addends[label].push(
          tempered ? `${number(tempered.weight, dialect)} * GREATEST(${log} - ${peak}, ${tempered.least})` : log,
        ),
      );
    }
  });
  if (evidence.length + peaks.length > (dialect.maxColumns ?? Infinity))
    throw new ModelError(
      'The model has too many columns for one PostgreSQL query. Ignore some and retrain, or use DuckDB.',
    );
  const scores = classifier.classes.map(({ name }, label) => ({
    sql: sumOf(addends[label]),
    as: scoreOf(label),
    remark: name,
  }));
  return [
    {
      name: 'cells',
      purpose: 'Each column as the model reads it.',
      carried: `${dialect.wholeRow(ROW)} AS ${ROW}`,
      items: cells,
    },
    { name: 'evidence', purpose: 'What each cell adds to the log score of each class.', carried: ROW, items: evidence },
    {
      name: 'peaks',
      purpose: 'Each bell curve is measured from the class that fits it best.',
      carried: '*',
      items: peaks,
    },
    { name: 'scores', purpose: 'The log prior plus the evidence.', carried: ROW, items: scores },
  ];
}

/** Log-sum-exp. */
function normalisingSteps(start: number[], dialect: Dialect): Step[] {
  const labels = [...start.keys()];
  const odds = labels.map((label) => {
    const score = scoreOf(label);
    const prior = number(Math.exp(start[label] - Math.max(...start)), dialect);
    const sql = `CASE WHEN best = ${number(-Infinity, dialect)} THEN ${prior} WHEN ${score} = best THEN 1
  WHEN ${score} - best < ${LEAST_EXPONENT} THEN 0 ELSE EXP(${score} - best) END`;
    return { sql, as: oddsOf(label) };
  });
  const best = { sql: `GREATEST(${labels.map(scoreOf).join(', ')})`, as: 'best' };
  const total = { sql: sumOf(labels.map(oddsOf)), as: 'total' };
  return [
    { name: 'ranked', purpose: 'The highest score.', carried: '*', items: [best] },
    { name: 'odds', purpose: 'The odds against the best. If all are ruled out, the prior.', carried: ROW, items: odds },
    { name: 'totals', purpose: 'What makes the probabilities add up to 1.', carried: '*', items: [total] },
  ];
}

/** DuckDB numbers unnamed columns from 0, so each would pass for its neighbour. The clash of names stops the query. */
function numberingGuard({ sources, columns }: Model, engine: SqlDialect): string {
  if (sources[0].reading.header || engine !== 'duckdb') return '';
  const zero = `column${'0'.repeat(String(columns.length).length)}`;
  return `, (SELECT 0 AS ${zero}) AS columns_must_be_numbered_from_1\nWHERE ${zero} = 0`;
}

/** One SELECT that adds the predicted class and each class's probability to a table's rows. */
export function scoringQuery(model: Model, engine: SqlDialect, table: string): string {
  const dialect = DIALECTS[engine];
  checkExportable(model, dialect);
  const scorer = new Scorer(model);
  const names = model.classes.map(({ name }) => name);
  // Of classes that tie but for rounding, the first wins.
  const choices = names.map((name, label) => `  WHEN ${oddsOf(label)} >= 1 - 1e-12 THEN ${dialect.text(name)}\n`);
  const items = [
    { sql: `CASE\n${choices.join('')}END`, as: 'predicted' },
    ...names.map((name, label) => ({ sql: `${oddsOf(label)} / total`, as: dialect.name(`p_${name}`) })),
  ];
  const heading = [
    `${RECIPES[model.options.variant].title} naive Bayes for ${model.target}.`,
    `Arrays hold a number for each class: ${listed(names)}.`,
    ...(model.sources[0].reading.header
      ? []
      : ['The data had no header, so name its columns column1, column2 and so on.']),
  ];
  const from = `${tableName(table, dialect)} AS ${ROW}${numberingGuard(model, engine)}`;
  const steps = [...scoringSteps(scorer, dialect), ...normalisingSteps(scorer.start, dialect)];
  return [...heading.map(comment), chain(from, steps, { carried: dialect.fieldsOf(ROW), items }, dialect)].join('\n');
}
