import { availableParallelism } from 'node:os';
import type { LabelledBatch } from '../bayes/batch';
import type { Evaluation } from '../bayes/evaluation/schema';
import { emptyTally, mergeTallies, summarise } from '../bayes/evaluation/tally';
import { blankColumns, type Classifier } from '../bayes/model';
import { createHelper, type Helper } from './helper';
import { type Outcome, problemOf, unwrap } from './problem';
import { type PassSummary, type PieceReader, type Place, runPass } from './reading/pass';
import type { Table } from './reading/table';
import type { ResultOf, SetupOf, TaskName } from './tasks';
import { Thread } from './thread';

const MAX_THREADS = 8;
const PIECE_BYTES = 4 * 2 ** 20;
/** Each column costs something in every piece, so wide tables get larger ones. */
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

interface Member {
  thread?: Thread<Helper>;
  call<T>(use: (helper: Helper) => T | Promise<T>): Promise<T>;
  pending: number;
}

/** The threads of one job. They take pieces and folds as they come free; results are merged in a fixed order. */
export class Crew {
  private readonly threads: number;
  private readonly local: Member;
  private helpers: Member[] = [];
  private span = { stage: '', from: 0, to: 0 };

  constructor(private readonly options: CrewOptions = {}) {
    this.threads = options.workerPath ? Math.min(MAX_THREADS, options.threads ?? availableParallelism()) : 1;
    const helper = createHelper();
    this.local = { call: async (use) => use(helper), pending: 0 };
  }

  /** Starts the threads that a file of this size will need, so that they are ready when it has been surveyed. */
  prepareFor(bytes: number): void {
    this.members(Math.ceil(bytes / (this.options.pieceBytes ?? PIECE_BYTES)));
  }

  /** Names what comes next, and how much of the job is done after it. */
  stage(stage: string, to: number): void {
    this.span = { stage, from: Math.min(this.span.to, to), to };
  }

  async pass<Name extends TaskName>(
    name: Name,
    table: Table,
    setup: SetupOf<Name>,
    consume: (result: ResultOf<Name>, place: Place) => void | Promise<void>,
    preferredBytes = Math.min(MAX_PIECE_BYTES, Math.max(PIECE_BYTES, table.shape.width * PIECE_BYTES_PER_COLUMN)),
  ): Promise<PassSummary> {
    const pieceBytes = this.options.pieceBytes ?? preferredBytes;
    const members = this.members(Math.ceil((table.end - table.start) / (this.options.pieceBytes ?? PIECE_BYTES)));
    await Promise.all(members.map((member) => member.call((helper) => helper.beginPass(name, table, setup))));
    const read: PieceReader<unknown> = (piece) => assign(members, (helper) => helper.readPiece(piece));
    return runPass(table, {
      pieceBytes,
      window: members.length > 1 ? 2 * members.length + 1 : 1,
      read: read as PieceReader<ResultOf<Name>>,
      consume,
      progress: (share) => this.report(share),
    });
  }

  /** The folds are under way when this returns its promise, so the caller can work meanwhile. */
  async crossValidate(classifier: Classifier, sample: LabelledBatch): Promise<Evaluation> {
    const { options, classes } = classifier;
    const isHeavy =
      options.variant === 'auto' && sample.rows * sample.columns.length * sample.classes > 2 * CELLS_WORTH_THREADS;
    const members = this.members(isHeavy || this.helpers.length > 0 ? options.folds : 1);
    const like = { options, classes, columns: blankColumns(classifier.columns) };
    // A thread that dies here fails the calls that follow too.
    for (const member of members) member.call((helper) => helper.beginFolds(like, sample)).catch(() => {});
    const folds = Array.from({ length: options.folds }, (_, fold) =>
      assign(members, (helper) => helper.scoreFold(fold)),
    );
    const tally = emptyTally(classes.length);
    for (const [fold, outcome] of folds.entries()) {
      mergeTallies(tally, unwrap(await outcome));
      this.report((fold + 1) / folds.length);
    }
    return summarise(tally, options.folds);
  }

  dismiss(): void {
    for (const { thread } of this.helpers.splice(0)) void thread?.stop();
  }

  private members(tasks: number): Member[] {
    const wanted = Math.min(this.threads, tasks);
    if (wanted < 2) return [this.local];
    while (this.helpers.length < wanted) {
      const thread = new Thread<Helper>(this.options.workerPath!, {});
      this.helpers.push({ thread, call: (use) => thread.call(async (remote) => use(remote as Helper)), pending: 0 });
    }
    return this.helpers;
  }

  private report(share: number): void {
    const { stage, from, to } = this.span;
    this.options.progress?.({ stage, done: from + share * (to - from) });
  }
}

/** Gives work to the member with the least. It never rejects, since nobody may be waiting for it yet. */
async function assign<T>(members: Member[], work: (helper: Helper) => Promise<Outcome<T>>): Promise<Outcome<T>> {
  const member = members.reduce((idlest, other) => (other.pending < idlest.pending ? other : idlest));
  member.pending++;
  try {
    return await member.call(work);
  } catch (error) {
    return { problem: problemOf(error).data };
  } finally {
    member.pending--;
  }
}
