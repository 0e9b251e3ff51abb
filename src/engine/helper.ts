import type { LabelledBatch } from '../bayes/batch';
import { scoreFold } from '../bayes/evaluation/cross-validate';
import type { Tally } from '../bayes/evaluation/tally';
import type { Classifier } from '../bayes/model';
import { attempt, type Outcome } from './problem';
import { type PieceReader, pieceReader } from './reading/pass';
import type { Table } from './reading/table';
import { type SetupOf, type TaskName, taskNamed } from './tasks';

/** The share of a job that one thread does. What is large is sent once, ahead of the calls that use it. */
export interface Helper {
  beginPass<Name extends TaskName>(name: Name, table: Table, setup: SetupOf<Name>): void;
  readPiece: PieceReader<unknown>;
  beginFolds(like: Classifier, sample: LabelledBatch): void;
  scoreFold(fold: number): Promise<Outcome<Tally>>;
}

export function createHelper(): Helper {
  let read: PieceReader<unknown>;
  let score: (fold: number) => Tally;
  return {
    beginPass(name, table, setup) {
      read = pieceReader(table, taskNamed(name)(setup));
    },
    readPiece: (piece) => read(piece),
    beginFolds(like, sample) {
      score = (fold) => scoreFold(like, sample, fold);
    },
    scoreFold: (fold) => attempt(() => score(fold)),
  };
}
