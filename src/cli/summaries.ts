import type { Evaluation } from '../bayes/evaluation/schema';
import { classMetrics } from '../bayes/evaluation/tally';
import { headline } from '../bayes/evaluation/verdict';
import { rowsOf } from '../bayes/model';
import type { Outline } from '../bayes/outline';
import { counted, listed, percent, shortened, withCommas } from '../bayes/phrases';
import type { Note } from '../bayes/provenance';
import { RECIPES } from '../bayes/variants';
import type { Result } from '../engine/client';
import { printable, table } from './text';

const MAX_LEFT_OUT = 20;

export const notesText = (notes: Note[]): string => notes.map(({ text }) => `Note: ${printable(text)}\n`).join('');

export function evaluationText(evaluation: Evaluation, classes: string[]): string {
  const share = (value: number): string => (Number.isNaN(value) ? '-' : percent(value));
  const rows = classMetrics(evaluation, classes.length).map(({ labelled, precision, recall }, label) => [
    shortened(classes[label]),
    withCommas(labelled),
    share(precision),
    share(recall),
  ]);
  const area = evaluation.ranking ? `; area under the ROC curve ${evaluation.ranking.area.toFixed(3)}` : '';
  return `${headline(evaluation)}\nLog-loss ${evaluation.logLoss.toFixed(3)}${area}.\n\n${table([['class', 'rows', 'precision', 'recall'], ...rows])}`;
}

export function modelText({ target, options, sources, classes, prior, columns, evaluation, notes }: Outline): string {
  const leftOut = columns.filter((column) => column.leftOut);
  const used = columns.filter((column) => !column.leftOut).map(({ name, kind }) => `${name} (${kind})`);
  const files = sources.map(({ name }) => name).join(', ');
  const title = `${RECIPES[options.variant].title} naive Bayes for "${target}", from ${counted(rowsOf(classes), 'row')} of ${files}`;
  const classRows = classes.map((summary, label) => [
    shortened(summary.name),
    withCommas(summary.count),
    percent(prior[label]),
  ]);
  const reasons = leftOut
    .slice(0, MAX_LEFT_OUT)
    .map((column) => `Left out ${printable(column.name)}: ${column.leftOut}\n`);
  return [
    `${printable(title)}\n`,
    table([['class', 'rows', 'prior'], ...classRows]),
    `Uses ${printable(listed(used, 20))}.\n${reasons.join('')}${leftOut.length > MAX_LEFT_OUT ? `Left out ${withCommas(leftOut.length - MAX_LEFT_OUT)} more.\n` : ''}`,
    evaluation
      ? `${headline(evaluation)}\nLog-loss ${evaluation.logLoss.toFixed(3)}, by ${evaluation.folds}-fold cross-validation.\n`
      : '',
    notesText(notes),
  ]
    .filter(Boolean)
    .join('\n');
}

export const trainingText = (outline: Outline, out: string): string =>
  `${modelText(outline)}\nSaved ${printable(out)}\n`;

export function trainingJson({ target, options, classes, prior, columns, notes, evaluation }: Outline): string {
  const summary = {
    rows: rowsOf(classes),
    target,
    variant: options.variant,
    classes: classes.map(({ name, count }, label) => ({ name, count, prior: prior[label] })),
    columns,
    notes: notes.map(({ text }) => text),
    evaluation,
  };
  return `${JSON.stringify(summary)}\n`;
}

export function predictionText({ rows, evaluation, notes }: Result<'predict'>, out?: string): string {
  const saved = out === undefined ? '' : `Wrote ${counted(rows, 'prediction')} to ${printable(out)}\n`;
  const checked =
    evaluation && `Accuracy ${percent(evaluation.accuracy)} on ${counted(evaluation.rows, 'labelled row')}.\n`;
  return saved + (checked ?? '') + notesText(notes);
}
