import { availableParallelism } from 'node:os';
import type { LabelledBatch } from '../bayes/batch';
import type { Evaluation } from '../bayes/evaluation/schema';
import { emptyTally, mergeTallies, summarise } from '../bayes/evaluation/tally';
import { blankColumns, type Classifier } from '../bayes/model';
import { createHelper, type Helper } from './helper';
import { unwrap } from './problem';
import { type PassSummary, type PieceReader, type Place, runPass } from './reading/pass';
import type { Table } from './reading/table';
import type { ResultOf, SetupOf, TaskName } from './tasks';
import { Thread } from './thread';
import { WorkQueue } from './work-queue';

const MAX_THREADS = 8;
const PIECE_BYTES = 8 * 2 ** 20;
const MIN_PIECE_BYTES = 2 * 2 ** 20;
const FEWEST_PIECES = 8;
const PIECE_BYTES_PER_COLUMN = 4096;
const MAX_PIECE_BYTES = 24 * 2 ** 20;
/** Below this, a thread takes longer to start than the work does. */
const CELLS_WORTH_THREADS = 200_000;

export interface Progress {
  stage: string;
  /** Of the whole job, from 0 to 1. */
  done: number;
}

export interface CrewOptions {
  /** The worker script; without one, all work is done on this thread. */
  workerPath?: string;
  threads?: number;
  /** Overrides the size of pieces, so that tests can put a boundary anywhere. */
  pieceBytes?: number;
  progress?: (progress: Progress) => void;
}

interface Handlers<Result> {
  /** Gets the results that count, in file order. */
  consume(result: Result, place: Place): void | Promise<void>;
  /** Gets every result as it arrives, even one that is then thrown away. */
  receive?(result: Result): void;
  /** Lent to pieces as they are handed out. */
  spares?: ArrayBuffer[];
  pieceBytes?: number;
}

/**
 * A smaller file gets smaller pieces, so that no thread is left with much of it. Each column
 * costs something in every piece, so a wide table gets larger ones.
 */
export function pieceBytesFor({ shape, start, end }: Table, most = PIECE_BYTES): number {
  const even = Math.min(most, Math.max(MIN_PIECE_BYTES, Math.ceil((end - start) / FEWEST_PIECES)));
  return Math.min(MAX_PIECE_BYTES, Math.max(even, shape.width * PIECE_BYTES_PER_COLUMN));
}

/** The threads of one job, its own among them. They take pieces and folds as they come free; results are merged in a fixed order. */
export class Crew {
  private readonly threads: number;
  private readonly local = createHelper();
  private readonly helpers: Thread<Helper>[] = [];
  private span = { stage: '', from: 0, to: 0 };

  constructor(private readonly options: CrewOptions = {}) {
    this.threads = options.workerPath ? Math.min(MAX_THREADS, options.threads ?? availableParallelism()) : 1;
  }

  /** Starts the threads that a file of this size will need, so that they are ready when it has been surveyed. */
  prepareFor(bytes: number): void {
    this.hire(Math.ceil(bytes / (this.options.pieceBytes ?? 2 * MIN_PIECE_BYTES)));
  }

  /** Names what comes next. It is the first of `steps`, after which `done` of the job is done. */
  stage(stage: string, done: number, steps = 1): void {
    const from = Math.min(this.span.to, done);
    this.span = { stage, from, to: from + (done - from) / steps };
  }

  async pass<Name extends TaskName>(
    name: Name,
    table: Table,
    setup: SetupOf<Name>,
    { consume, receive, spares, pieceBytes = pieceBytesFor(table) }: Handlers<ResultOf<Name>>,
  ): Promise<PassSummary> {
    this.prepareFor(table.end - table.start);
    const queue = new WorkQueue(this.local, this.helpers, (helper) => helper.beginPass(name, table, setup));
    const read: PieceReader<ResultOf<Name>> = async (piece) => {
      // A piece that is read again holds up all the others.
      const isUrgent = piece.carried !== undefined;
      const outcome = await queue.add(
        (helper) => (helper.readPiece as typeof read)({ ...piece, spare: spares?.pop() }),
        isUrgent,
      );
      if ('value' in outcome) receive?.(outcome.value.result);
      return outcome;
    };
    return runPass(table, {
      pieceBytes: this.options.pieceBytes ?? pieceBytes,
      window: 1 + (this.helpers.length > 0 ? 2 * this.helpers.length + 3 : 0),
      read,
      consume,
      progress: (share) => this.report(share),
    });
  }

  /** The folds are under way when this returns its promise, so the caller can work meanwhile. */
  async crossValidate(classifier: Classifier, sample: LabelledBatch): Promise<Evaluation> {
    const { options, classes } = classifier;
    const isHeavy =
      options.variant === 'auto' && sample.rows * sample.columns.length * sample.classes > 2 * CELLS_WORTH_THREADS;
    if (isHeavy) this.hire(options.folds + 1);
    const like = { options, classes, columns: blankColumns(classifier.columns) };
    const queue = new WorkQueue(this.local, this.helpers, (helper) => helper.beginFolds(like, sample));
    const folds = Array.from({ length: options.folds }, (_, fold) => queue.add((helper) => helper.scoreFold(fold)));
    const tally = emptyTally(classes.length);
    for (const [fold, outcome] of folds.entries()) {
      mergeTallies(tally, unwrap(await outcome));
      this.report((fold + 1) / folds.length);
    }
    return summarise(tally, options.folds);
  }

  dismiss(): void {
    for (const thread of this.helpers.splice(0)) void thread.stop();
  }

  private hire(tasks: number): void {
    while (this.helpers.length + 1 < Math.min(this.threads, tasks))
      this.helpers.push(new Thread(this.options.workerPath!, {}));
  }

  private report(share: number): void {
    const { stage, from, to } = this.span;
    this.options.progress?.({ stage, done: from + share * (to - from) });
  }
}
