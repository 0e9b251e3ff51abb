import { MAX_LABELS, tooManyClasses } from '../../bayes/classes';
import { forgetOneOffs, mergeCounts } from '../../bayes/counting';
import { addCounts, type Counts, sameClasses } from '../../bayes/counts';
import { blankColumns } from '../../bayes/model';
import type { Source } from '../../bayes/provenance';
import { RECIPES } from '../../bayes/variants';
import { noIncident, record } from '../../csv/rows';
import { type Crew, pieceBytesFor } from '../crew';
import { withMarks } from '../profile/fields';
import { noRows } from '../profile/profile';
import { mergeStrays } from '../reading/account';
import { noStrays } from '../reading/decoder';
import type { PassSummary, Place } from '../reading/pass';
import { type Counted, type CountSetup, MAX_SIGHTED } from './count-task';
import { keyUnpacker } from './packed-keys';
import { inFile, type Part } from './parts';
import { type Plan, setupFor } from './plan';

/** What files are counted into. */
export interface Ledger extends Plan {
  /** A table of one column, whose rows number the classes of the columns' counts. */
  labels: Counts;
  /** The files whose rows it held from the start. */
  sources: Source[];
}

export interface CountedFile extends Pick<Counted, 'strays' | 'unlabelled' | 'weightless' | 'sighted'> {
  part: Part;
  setup: CountSetup;
  pass: PassSummary;
  /** Whether one-off values were dropped on the way. */
  isThinned: boolean;
  /** The rows that were counted. */
  rows: number;
  /** The lines of the files before it. */
  linesBefore: number;
}

/** Values that never repeat do not count: with those, a large piece only takes more memory. */
function repeatsSeldom(values: string[]): boolean {
  const { size } = new Set(values);
  return size > values.length / 2 && size < values.length;
}

async function countPart(part: Part, ledger: Ledger, linesBefore: number, crew: Crew): Promise<CountedFile> {
  const { columns, labels } = ledger;
  const setup = { ...setupFor(part, ledger), columns: blankColumns(columns) };
  const total = {
    strays: columns.map(noStrays),
    unlabelled: noIncident(),
    weightless: noIncident(),
    sighted: setup.watched.map((): string[] => []),
    isThinned: false,
  };
  const unpackers = columns.map(({ terms }) => terms.map(keyUnpacker));
  const receive = ({ counts, packed }: Counted): void =>
    packed.forEach(
      (keys, column) => keys && counts[column].forEach((term, at) => Object.assign(term, unpackers[column][at](keys))),
    );
  const consume = (piece: Counted, { lineOffset }: Place): void => {
    const classMap = addCounts(labels, piece.labels, { ...sameClasses(1), lineOffset: linesBefore + lineOffset });
    const classes = labels.keys.length;
    if (classes > MAX_LABELS) throw tooManyClasses(ledger.target);
    if (RECIPES[ledger.options.variant].dropsOneOffs && forgetOneOffs(columns, classes)) total.isThinned = true;
    mergeCounts(columns, piece.counts, { classes, classMap, lineOffset: linesBefore + lineOffset });
    mergeStrays(total.strays, piece.strays, lineOffset);
    for (const kind of ['unlabelled', 'weightless'] as const) {
      record(total[kind], piece[kind].line + lineOffset, piece[kind].count);
    }
    piece.sighted.forEach((values, at) =>
      total.sighted[at].push(...values.slice(0, MAX_SIGHTED - total.sighted[at].length)),
    );
  };
  const { table, columns: surveyed } = part.survey;
  // Each distinct value costs something in every piece that has it.
  const isVaried = setup.fields.columns.some(
    (field) => field?.form === 'categories' && repeatsSeldom(surveyed[field.position].values),
  );
  const pieceBytes = pieceBytesFor(table, isVaried ? Infinity : undefined);
  const pass = await crew.pass('count', withMarks(table, setup.fields), setup, { receive, consume, pieceBytes });
  if (pass.rows === 0) throw noRows();
  return {
    ...total,
    part,
    setup,
    pass,
    rows: pass.rows - total.unlabelled.count - total.weightless.count,
    linesBefore,
  };
}

/** Counts every row of the files into the ledger. `done` is how much of the job is done after that. */
export async function countParts(parts: Part[], ledger: Ledger, crew: Crew, done: number): Promise<CountedFile[]> {
  const files: CountedFile[] = [];
  let lines = ledger.sources.reduce((total, source) => total + source.lines, 0);
  for (const part of parts) {
    crew.stage('Counting', done, parts.length - files.length);
    files.push(await inFile(part.data, () => countPart(part, ledger, lines, crew)));
    lines += files.at(-1)!.pass.lines;
  }
  return files;
}
