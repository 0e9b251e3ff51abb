import { type Block, countLineBreaks } from '../../csv/block';
import { codeUnitSize, lineEndFinder, toUtf8, UTF8 } from '../../csv/encoding';
import { MAX_ROW_BYTES, rowTooLong } from '../../csv/limits';
import { readInto, readRange, type Snapshot } from '../input';

/** A range of a file's bytes, and their encoding. */
export interface Extent {
  file: Snapshot;
  encoding: string;
  start: number;
  end: number;
}

/** Whole lines of a file. */
export interface Piece {
  start: number;
  end: number;
  /** The beginning of its first row, as UTF-8, when a quoted cell runs over from the piece before. */
  carried?: Uint8Array;
  /** Set when its last line did not end within the limit. */
  isOverlong?: boolean;
  /** Memory for its output, which an earlier piece has finished with. */
  spare?: ArrayBuffer;
}

/** The offset just past the first line break at or after `from`; undefined if there is none within a row's limit. */
export function lineEndAfter({ file, encoding, end }: Extent, from: number): number | undefined {
  const unit = codeUnitSize(encoding);
  const findLineEnd = lineEndFinder(encoding);
  const start = from - (from % unit);
  for (let length = 4096; length <= 4 * MAX_ROW_BYTES * unit; length *= 4) {
    const reach = Math.min(length, (MAX_ROW_BYTES + 4) * unit);
    const bytes = readRange(file, start, Math.min(end, start + reach));
    const found = findLineEnd(bytes, 0);
    // A break at the very end may be the first half of a CRLF.
    if (found > 0 && found < bytes.length) return start + found;
    if (start + bytes.length >= end) return end;
  }
  return undefined;
}

/** Text up to a quote that ends a cell, with no opening quote before it. */
const REST_OF_QUOTED_CELL = /^(?:[^"]|"")*"(?=[,;|\t\r\n])/;

/** Moves on from a line end that looks to be inside a quoted cell. A wrong guess costs only time. */
function likelyRowEnd(extent: Extent, lineEnd: number): number {
  for (let tries = 0; tries < 4; tries++) {
    const rest = REST_OF_QUOTED_CELL.exec(
      readRange(extent.file, lineEnd, Math.min(extent.end, lineEnd + 8192)).toString('latin1'),
    );
    if (!rest) break;
    lineEnd = lineEndAfter(extent, lineEnd + rest[0].length) ?? lineEnd;
  }
  return lineEnd;
}

/** Cuts at the first likely row end past every `size` bytes, so the pieces depend on the file alone. */
export function* cutPieces(extent: Extent, size: number): Generator<Piece> {
  for (let start = extent.start; start < extent.end;) {
    const least = Math.min(extent.end, start + Math.max(size, codeUnitSize(extent.encoding)) - 1);
    const lineEnd = lineEndAfter(extent, least);
    const end = lineEnd && likelyRowEnd(extent, lineEnd);
    yield { start, end: end ?? least, isOverlong: end === undefined };
    if (end === undefined) return;
    start = end;
  }
}

/** Reads a piece into a block, as UTF-8. */
export function loadPiece({ file, encoding }: Extent, piece: Piece, block: Block): Block {
  const { start, end, carried = new Uint8Array() } = piece;
  if (piece.isOverlong) {
    const findLineEnd = lineEndFinder(encoding);
    const bytes = readRange(file, start, end);
    let line = 1;
    for (let at = 0; (at = findLineEnd(bytes, at)) > 0;) line++;
    throw rowTooLong(carried.length > 0 ? 1 : line);
  }
  if (encoding === UTF8) {
    const space = block.reset(carried.length + end - start);
    space.set(carried);
    readInto(file, start, space.subarray(carried.length));
    toUtf8(space, encoding);
  } else {
    const text = toUtf8(readRange(file, start, end), encoding, 1 + countLineBreaks(carried, 0, carried.length));
    const space = block.reset(carried.length + text.length);
    space.set(carried);
    space.set(text, carried.length);
  }
  return block;
}
