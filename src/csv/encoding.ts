import { isUtf8 } from 'node:buffer';
import iconv from 'iconv-lite';
import { ReadError } from './read-error';

export const UTF8 = 'utf8';

/** Names that say nothing of byte order, or add a BOM, in the form that decodes any part of a file. */
const SYNONYMS = new Map([
  ['utf8bom', UTF8],
  ['utf8sig', UTF8],
  ['utf16', 'utf16le'],
  ['utf32', 'utf32le'],
]);

/** The encoding's name as VS Code writes it. */
export function encodingNamed(name: string): string {
  const plain = name.toLowerCase().replace(/[^a-z0-9]/g, '');
  const encoding = SYNONYMS.get(plain) ?? plain;
  if (encoding === UTF8 || iconv.encodingExists(encoding)) return encoding;
  throw new ReadError(`"${name}" is not a known encoding. Examples: utf-8, shift_jis, windows-1252, utf-16le.`);
}

export const encode = (text: string, encoding: string): Buffer =>
  encoding === UTF8 ? Buffer.from(text) : Buffer.from(iconv.encode(text, encoding, { addBOM: false }));

export const canEncode = (text: string, encoding: string): boolean =>
  encoding === UTF8 || iconv.decode(encode(text, encoding), encoding) === text;

/** Whole lines as UTF-8, or undefined if they are not valid in the encoding. UTF-8 is returned as it is. */
function transcode(bytes: Buffer, encoding: string): Buffer | undefined {
  if (encoding === UTF8) return isUtf8(bytes) ? bytes : undefined;
  try {
    return Buffer.from(iconv.decode(bytes, encoding, { fatal: true, stripBOM: false }));
  } catch {
    return undefined;
  }
}

/** `firstLine` is the line that the bytes start on. */
export function toUtf8(bytes: Buffer, encoding: string, firstLine = 1): Buffer {
  const result = transcode(bytes, encoding);
  if (result) return result;
  const findLineEnd = lineEndFinder(encoding);
  let line = firstLine;
  for (let start = 0, end; (end = findLineEnd(bytes, start)) > 0; start = end, line++) {
    if (!transcode(bytes.subarray(start, end), encoding)) break;
  }
  throw wrongEncoding(encoding, line);
}

/** For samples, whose faults the full read reports with their lines. */
export const decodeLoosely = (bytes: Buffer, encoding: string): string =>
  encoding === UTF8 ? bytes.toString() : iconv.decode(bytes, encoding, { stripBOM: false });

export const wrongEncoding = (encoding: string, line: number): ReadError =>
  new ReadError(
    `This line is not valid ${encoding === UTF8 ? 'UTF-8' : encoding} text, so the file is probably saved in another encoding.`,
    line,
    'encoding',
  );

/** Bytes in the encoding's smallest character; lines start at multiples of it. */
export const codeUnitSize = (encoding: string): number => encode('\n', encoding).length;

/**
 * Makes a function that gives the offset just past the first line break at or after `from`, or -1.
 * No supported encoding uses the code of CR or LF inside another character.
 */
export function lineEndFinder(encoding: string): (bytes: Buffer, from: number) => number {
  const lineFeed = encode('\n', encoding);
  const unit = lineFeed.length;
  const [feed, carriageReturn] = [lineFeed, encode('\r', encoding)].map((code) => code.readUIntLE(0, unit));
  return (bytes, from) => {
    const codeAt = (at: number): number => (at + unit <= bytes.length ? bytes.readUIntLE(at, unit) : -1);
    for (let at = from; at < bytes.length; at += unit) {
      const code = unit === 1 ? bytes[at] : codeAt(at);
      if (code === feed || (code === carriageReturn && codeAt(at + unit) !== feed)) return at + unit;
    }
    return -1;
  };
}
