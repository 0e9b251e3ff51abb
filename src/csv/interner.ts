import type { Block } from './block';

const FIELDS = 4;
const GOLDEN_RATIO = 0x9e3779b1 | 0;

/**
 * Numbers each distinct run of bytes in a block, from 0, without making a string of it.
 * An open-addressed table; runs of up to eight bytes are compared as two integers.
 */
export class Interner {
  size = 0;
  /** For each entry: its first four bytes, its last four, its length and where it starts. */
  private entries = new Int32Array(8 * FIELDS);
  /** Entry numbers plus one; kept at most a quarter full, so that probes are short. */
  private slots = new Int32Array(32);
  private readonly view: DataView;

  constructor(block: Block) {
    this.view = block.view;
  }

  intern(start: number, end: number): number {
    const { view, entries, slots } = this;
    const length = end > start ? end - start : 0;
    const head = view.getInt32(start, true) & (length >= 4 ? -1 : (1 << (length * 8)) - 1);
    const tail = length > 4 ? view.getInt32(end - 4, true) : 0;
    const mask = slots.length - 1;
    for (let slot = this.hash(head, tail, start, length) & mask; ; slot = (slot + 1) & mask) {
      const entry = slots[slot] - 1;
      if (entry < 0) return this.add(slot, head, tail, start, length);
      const at = entry * FIELDS;
      if (
        entries[at] === head &&
        entries[at + 1] === tail &&
        entries[at + 2] === length &&
        (length <= 8 || this.sameMiddle(entries[at + 3], start, length))
      ) {
        return entry;
      }
    }
  }

  private hash(head: number, tail: number, start: number, length: number): number {
    let hash = Math.imul(head ^ length, GOLDEN_RATIO);
    for (let at = 4; at < length - 4; at += 4) {
      hash = Math.imul(hash ^ (hash >>> 15) ^ this.view.getInt32(start + at, true), GOLDEN_RATIO);
    }
    hash = Math.imul(hash ^ (hash >>> 15) ^ tail, GOLDEN_RATIO);
    return hash ^ (hash >>> 16);
  }

  private sameMiddle(first: number, second: number, length: number): boolean {
    const { view } = this;
    for (let at = 4; at < length - 4; at += 4) {
      if (view.getInt32(first + at, true) !== view.getInt32(second + at, true)) return false;
    }
    return true;
  }

  private add(slot: number, head: number, tail: number, start: number, length: number): number {
    const at = this.size * FIELDS;
    this.entries[at] = head;
    this.entries[at + 1] = tail;
    this.entries[at + 2] = length;
    this.entries[at + 3] = start;
    this.slots[slot] = ++this.size;
    if (this.size * FIELDS === this.entries.length) this.grow();
    return this.size - 1;
  }

  private grow(): void {
    const entries = new Int32Array(this.entries.length * 2);
    entries.set(this.entries);
    const slots = new Int32Array(this.slots.length * 2);
    const mask = slots.length - 1;
    for (let entry = 0; entry < this.size; entry++) {
      const at = entry * FIELDS;
      let slot = this.hash(entries[at], entries[at + 1], entries[at + 3], entries[at + 2]) & mask;
      while (slots[slot] !== 0) slot = (slot + 1) & mask;
      slots[slot] = entry + 1;
    }
    this.entries = entries;
    this.slots = slots;
  }
}
