import type { ReadingChoices } from '../../bayes/options';
import { Block } from '../../csv/block';
import { checkQuotes } from '../../csv/dialect';
import { decodeLoosely, encode, encodingNamed, toUtf8, UTF8, wrongEncoding } from '../../csv/encoding';
import { findFooter } from '../../csv/footer';
import { detectLayout, type Expectation, type Layout } from '../../csv/layout';
import { MAX_ROW_BYTES, rowTooLong } from '../../csv/limits';
import { ReadError } from '../../csv/read-error';
import type { Shape } from '../../csv/rows';
import { type Input, readRange, snapshot } from '../input';
import { cutPieces, type Extent, lineEndAfter, loadPiece } from './pieces';

/** A file's rows: where they are, and how they are written. */
export interface Table extends Extent {
  layout: Layout;
  shape: Shape;
  /** What the line after the last row is, if there is one. */
  footer?: 'fence' | 'totals';
  hasBom: boolean;
  lineEnd: string;
}

export interface Data {
  input: Input;
  choices: ReadingChoices;
}

const HEAD_BYTES = 128 * 1024;
const HEAD_LINES = 12;
const TAIL_BYTES = 16 * 1024;

const OTHER_FORMATS: [signature: string, name: string][] = [
  ['504b0304', 'an Excel workbook or another ZIP archive'],
  ['d0cf11e0', 'an Excel workbook'],
  ['1f8b08', 'a gzip archive'],
  ['5041523115', 'a Parquet file'],
];

/**
 * Works out how a file is written from its head. With `isQuick`, a tab-separated
 * file is not read to its end to see whether its quotes pair.
 */
export function openTable({ input, choices }: Data, expected?: Expectation, isQuick = false): Table {
  if (choices.delimiter !== undefined && !/^[\t !#-,/:-@[-`{-~]$/.test(choices.delimiter)) {
    throw new ReadError('The separator must be a tab, a space or one punctuation mark, such as , ; or |.');
  }
  const file = snapshot(input);
  const encoding = encodingNamed(choices.encoding ?? UTF8);
  const start = checkSignature(readRange(file, 0, 256), encoding);
  const extent = { file, encoding, start, end: file.size };
  const head = Block.of(toUtf8(readRange(file, start, headEnd(extent)), encoding));

  const place = (layout: Layout): Table => ({
    ...extent,
    start: start + encode(head.text(0, layout.start), encoding).length,
    ...withoutFooter(extent, layout, head),
    layout,
    shape: {
      delimiter: layout.delimiter,
      quotes: layout.quotes,
      width: layout.names.length,
      headerLine: layout.headerLine,
      skipBadRows: choices.skipBadRows ?? false,
    },
    hasBom: start > 0,
    lineEnd: /\r\n|\n|\r/.exec(head.text(Math.max(0, layout.start - 2), head.length))?.[0] ?? '\n',
  });
  const layout = detectLayout(head, choices, expected);
  const isChecked = layout.delimiter !== '\t' || !layout.quotes || (isQuick && file.size > HEAD_BYTES);
  if (isChecked || quotesPair(extent)) return place(layout);
  return place(detectLayout(head, { ...choices, quotes: false }, expected));
}

/** Refuses what is plainly not text in the encoding. Returns the length of the byte order mark. */
function checkSignature(first: Buffer, encoding: string): number {
  const hex = first.toString('hex');
  const format = OTHER_FORMATS.find(([signature]) => hex.startsWith(signature));
  if (format) throw new ReadError(`This is ${format[1]}, not a text file. Save or unpack it as CSV first.`);
  const text = decodeLoosely(first, encoding);
  if (text.startsWith('\ufeff')) return encode('\ufeff', encoding).length;
  // UTF-16 without a mark is full of zeros.
  if (/^(efbbbf|fffe|feff)/.test(hex) || text.split('\0').length > text.length / 8 + 1)
    throw wrongEncoding(encoding, 1);
  return 0;
}

function headEnd(extent: Extent): number {
  let end = extent.start;
  for (let line = 0; line < HEAD_LINES && end < Math.min(extent.end, MAX_ROW_BYTES / 4); line++) {
    const next = lineEndAfter(extent, end);
    if (next === undefined) throw rowTooLong(line + 1);
    end = next;
  }
  if (end >= HEAD_BYTES) return end;
  return lineEndAfter(extent, Math.min(extent.end, HEAD_BYTES)) ?? end;
}

function withoutFooter(
  { file, encoding, start, end }: Extent,
  layout: Layout,
  head: Block,
): Pick<Table, 'end' | 'footer'> {
  const footer = findFooter(
    decodeLoosely(readRange(file, Math.max(start, end - TAIL_BYTES), end), encoding),
    layout,
    head,
  );
  return { end: end - encode(footer?.text ?? '', encoding).length, footer: footer?.kind };
}

function quotesPair(extent: Extent): boolean {
  const block = new Block();
  let carried: Uint8Array = new Uint8Array();
  try {
    for (const piece of cutPieces(extent, 2 ** 20)) {
      const { pair, unfinished } = checkQuotes(loadPiece(extent, { ...piece, carried }, block));
      if (!pair) return false;
      carried = unfinished;
    }
  } catch (error) {
    // A quote still open at the limit does not pair. The full read reports other faults, with their lines.
    if (!(error instanceof ReadError)) throw error;
  }
  return carried.length === 0;
}
