import { MAX_LABELS, tooManyClasses } from '../../bayes/classes';
import { mergeCounts } from '../../bayes/counting';
import { addCounts, emptyCounts, sameClasses } from '../../bayes/counts';
import { blankColumns } from '../../bayes/model';
import { noIncident, record } from '../../csv/rows';
import type { Crew } from '../crew';
import type { Survey } from '../profile/survey';
import { mergeStrays } from '../reading/account';
import { noStrays } from '../reading/decoder';
import type { PassSummary } from '../reading/pass';
import { type Counted, type CountSetup, MAX_SIGHTED } from './count-task';
import { withMarks } from './plan';

export interface CountedFile extends Omit<Counted, 'counts'> {
  pass: PassSummary;
}

/** Counts every row of a file into `setup.columns`. */
export async function countFile({ table }: Survey, setup: CountSetup, crew: Crew): Promise<CountedFile> {
  const total: Omit<Counted, 'counts'> = {
    labels: emptyCounts(),
    strays: setup.columns.map(noStrays),
    unlabelled: noIncident(),
    weightless: noIncident(),
    sighted: setup.watched.map(() => []),
  };
  const blank = { ...setup, columns: blankColumns(setup.columns) };
  const pass = await crew.pass('count', withMarks(table, setup.fields), blank, (piece, { lineOffset }) => {
    const classMap = addCounts(total.labels, piece.labels, { ...sameClasses(1), lineOffset });
    const classes = total.labels.keys.length;
    if (classes > MAX_LABELS) throw tooManyClasses(setup.fields.target.name);
    mergeCounts(setup.columns, piece.counts, { classes, classMap, lineOffset });
    mergeStrays(total.strays, piece.strays, lineOffset);
    for (const kind of ['unlabelled', 'weightless'] as const) {
      record(total[kind], piece[kind].line + lineOffset, piece[kind].count);
    }
    piece.sighted.forEach((values, at) =>
      total.sighted[at].push(...values.slice(0, MAX_SIGHTED - total.sighted[at].length)),
    );
  });
  return { ...total, pass };
}
