import { Block } from '../../csv/block';
import { unclosedQuote } from '../../csv/layout';
import { IRREGULARITIES, type Irregularities, noIrregularities, record, Rows } from '../../csv/rows';
import { checkUnchanged } from '../input';
import { attempt, type Outcome, Problem, problemOf } from '../problem';
import { cutPieces, loadPiece, type Piece } from './pieces';
import type { Table } from './table';

/** Makes, once for each thread, the function that reads a piece's rows to their end. */
export type Task<Setup, Result> = (setup: Setup) => (rows: Rows, piece: Piece) => Result;

export interface Scanned<Result> {
  result: Result;
  rows: number;
  lines: number;
  irregularities: Irregularities;
  /** The last row, if a quote in it is still open, and the line on which that quote opens. */
  unfinished: Uint8Array;
  unclosedLine: number;
}

export type PieceReader<Result> = (piece: Piece) => Promise<Outcome<Scanned<Result>>>;

/** A piece, and how many rows and lines come before it. */
export interface Place {
  piece: Piece;
  rowOffset: number;
  lineOffset: number;
}

export interface PassSummary {
  rows: number;
  /** The number of the last line, which may be a footer. */
  lines: number;
  irregularities: Irregularities;
  places: Place[];
}

export function pieceReader<Result>(table: Table, read: (rows: Rows, piece: Piece) => Result): PieceReader<Result> {
  const block = new Block();
  return (piece) =>
    attempt(() => {
      const rows = new Rows(loadPiece(table, piece, block), table.shape);
      const result = read(rows, piece);
      const { scanner, irregularities } = rows;
      return {
        result,
        rows: rows.total,
        lines: scanner.line - 1,
        irregularities,
        unfinished: scanner.rest(),
        unclosedLine: scanner.unclosedLine,
      };
    });
}

export interface PassOptions<Result> {
  pieceBytes: number;
  /** How many pieces may be read ahead of the one awaited. */
  window: number;
  read: PieceReader<Result>;
  consume(result: Result, place: Place): void | Promise<void>;
  progress(share: number): void;
}

/**
 * Reads all of a table's pieces, several at a time, and hands over their results in file order.
 * Each piece is read on the guess that it starts a row. When the piece before ends inside a
 * quoted cell, the result is thrown away and the piece is read again with that row's beginning.
 */
export async function runPass<Result>(table: Table, options: PassOptions<Result>): Promise<PassSummary> {
  const { read, window } = options;
  const summary: PassSummary = { rows: 0, lines: 0, irregularities: noIrregularities(), places: [] };
  const pieces = cutPieces(table, options.pieceBytes);
  const ahead: { piece: Piece; outcome: ReturnType<typeof read> }[] = [];
  let lineOffset = table.layout.firstLine - 1;
  let carried: Uint8Array = new Uint8Array();
  let unclosedLine = 0;
  try {
    for (;;) {
      for (let next; ahead.length < window && !(next = pieces.next()).done;) {
        ahead.push({ piece: next.value, outcome: read(next.value) });
      }
      const guess = ahead.shift();
      if (!guess) break;
      const piece = carried.length > 0 ? { ...guess.piece, carried } : guess.piece;
      const outcome = await (carried.length > 0 ? read(piece) : guess.outcome);
      if ('problem' in outcome) throw problemOf(new Problem(outcome.problem), undefined, lineOffset);

      const scanned = outcome.value;
      const place = { piece, rowOffset: summary.rows, lineOffset };
      await options.consume(scanned.result, place);
      if (scanned.rows > 0) summary.places.push(place);
      summary.rows += scanned.rows;
      for (const kind of IRREGULARITIES) {
        const { line, count } = scanned.irregularities[kind];
        record(summary.irregularities[kind], line + lineOffset, count);
      }
      carried = scanned.unfinished;
      unclosedLine = scanned.unclosedLine + lineOffset;
      lineOffset += scanned.lines;
      options.progress((piece.end - table.start) / (table.end - table.start));
    }
  } finally {
    // Whatever went wrong, a change to the file is the likelier cause.
    checkUnchanged(table.file);
  }
  if (carried.length > 0) throw unclosedQuote(unclosedLine);
  return { ...summary, lines: lineOffset + Number(table.footer !== undefined) };
}
