import { MAX_LABELS, tooManyClasses } from '../../bayes/classes';
import { mergeCounts } from '../../bayes/counting';
import { addCounts, emptyCounts, sameClasses } from '../../bayes/counts';
import { blankColumns } from '../../bayes/model';
import { noIncident, record } from '../../csv/rows';
import type { Crew } from '../crew';
import type { Survey } from '../profile/survey';
import { mergeStrays } from '../reading/account';
import { noStrays } from '../reading/decoder';
import type { PassSummary, Place } from '../reading/pass';
import { type Counted, type CountSetup, MAX_SIGHTED } from './count-task';
import { keyUnpacker } from './packed-keys';
import { withMarks } from './plan';

export interface CountedFile extends Omit<Counted, 'counts' | 'packed'> {
  pass: PassSummary;
}

/** Counts every row of a file into `setup.columns`. */
export async function countFile({ table }: Survey, setup: CountSetup, crew: Crew): Promise<CountedFile> {
  const total: Omit<CountedFile, 'pass'> = {
    labels: emptyCounts(),
    strays: setup.columns.map(noStrays),
    unlabelled: noIncident(),
    weightless: noIncident(),
    sighted: setup.watched.map(() => []),
  };
  const blank = { ...setup, columns: blankColumns(setup.columns) };
  const unpackers = setup.columns.map(({ terms }) => terms.map(keyUnpacker));
  const receive = ({ counts, packed }: Counted): void =>
    packed.forEach(
      (keys, column) => keys && counts[column].forEach((term, at) => Object.assign(term, unpackers[column][at](keys))),
    );
  const consume = (piece: Counted, { lineOffset }: Place): void => {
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
  };
  const pass = await crew.pass('count', withMarks(table, setup.fields), blank, { receive, consume });
  return { ...total, pass };
}
