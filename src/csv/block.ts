export const LINE_FEED = 10;
export const CARRIAGE_RETURN = 13;
export const SPACE = 32;
export const QUOTE = 34;

const PADDING = 16;

/**
 * Whole lines of UTF-8. Line feeds follow the last byte, so that loops over a cell
 * need no bounds check and may read ahead in words of four bytes.
 */
export class Block {
  bytes: Buffer = Buffer.alloc(0);
  view: DataView = new DataView(this.bytes.buffer);
  length = 0;

  static of(content: string | Uint8Array): Block {
    const source = Buffer.from(content);
    const block = new Block();
    block.reset(source.length).set(source);
    return block;
  }

  /** Discards the content and returns the space for the next. Memory is reused when it fits. */
  reset(length: number): Buffer {
    if (this.bytes.length < length + PADDING) {
      this.bytes = Buffer.allocUnsafeSlow(Math.ceil(length * 1.1) + PADDING);
      this.view = new DataView(this.bytes.buffer);
    }
    this.length = length;
    this.bytes.fill(LINE_FEED, length, length + PADDING);
    return this.bytes.subarray(0, length);
  }

  text(start: number, end: number): string {
    return start < end ? this.bytes.toString('utf8', start, end) : '';
  }
}

/** Counts LF, CRLF and lone CR. */
export function countLineBreaks(bytes: Uint8Array, start: number, end: number): number {
  let count = 0;
  for (let at = start; at < end; at++) {
    const byte = bytes[at];
    if (byte === LINE_FEED || (byte === CARRIAGE_RETURN && bytes[at + 1] !== LINE_FEED)) count++;
  }
  return count;
}
