/** A slot holds a key of three words, then its entry. */
const FIELDS = 4;
const SHORT = 12;
/** The bytes FD, FE and FF are in no UTF-8 text, so they can mark a free slot, a long key and the end of a short one. */
const FREE = 0xfdfdfdfd | 0;
const LONG = 0xfe000000 | 0;
/** `FILL[n + 9]` covers all but the first n bytes of a word. */
const FILL = Int32Array.from({ length: SHORT + 10 }, (_, at) => (at >= 13 ? 0 : -1 << (8 * Math.max(0, at - 9))));

/** The high bits of a multiplicative hash, as the place of a slot in a table of `length` numbers. */
function firstSlot(one: number, two: number, three: number, length: number): number {
  const hash = Math.imul(one, 0x9e3779b1) ^ Math.imul(two, 0x85ebca6b) ^ Math.imul(three, 0xc2b2ae35);
  return (Math.imul(hash ^ (hash >>> 15), 0x9e3779b1) >>> (Math.clz32(length) + 3)) << 2;
}

/** A long run's third word: a hash of all that follows its first two. */
function hashOfRest(view: DataView, start: number, end: number): number {
  let hash = view.getInt32(end - 4, true) ^ (end - start);
  for (let at = start + 8; at < end - 4; at += 4)
    hash = Math.imul(hash ^ (hash >>> 15), 0x9e3779b1) ^ view.getInt32(at, true);
  return (Math.imul(hash ^ (hash >>> 15), 0x9e3779b1) >>> 8) | LONG;
}

/**
 * Numbers each distinct run of UTF-8 bytes, from 0, without making a string of it. It is an open-addressed
 * table in which a short run is its own key, so that finding one takes no loop and no branch on its length.
 */
export class Interner {
  size = 0;
  /** How much of `kept` is in use. */
  keptBytes = 0;
  private slots = new Int32Array(8 * FIELDS).fill(FREE);
  /** A copy of each long run, after its length; `places` says where, by entry. */
  private kept = new DataView(new ArrayBuffer(0));
  private readonly places: number[] = [];

  /** Run i is from `bounds[first + i * stride]` up to the next bound less one. Its number goes to `entries[i]`. */
  intern(view: DataView, bounds: Int32Array, first: number, stride: number, count: number, entries: Int32Array): void {
    let { slots } = this;
    for (let run = 0, at = first; run < count; run++, at += stride) {
      const start = bounds[at];
      const end = bounds[at + 1] - 1;
      const length = end - start;
      let one = view.getInt32(start, true);
      let two = view.getInt32(start + 4, true);
      let three: number;
      if (length <= SHORT) {
        one |= FILL[length + 9];
        two |= FILL[length + 5];
        three = view.getInt32(start + 8, true) | FILL[length + 1];
      } else three = hashOfRest(view, start, end);

      let slot = firstSlot(one, two, three, slots.length);
      for (; ; slot = (slot + FIELDS) & (slots.length - 1)) {
        if (slots[slot] === one && slots[slot + 1] === two && slots[slot + 2] === three) {
          const entry = (entries[run] = slots[slot + 3]);
          if (length <= SHORT || this.isKept(entry, view, start, length)) break;
        } else if (slots[slot] === FREE) {
          slots[slot] = one;
          slots[slot + 1] = two;
          slots[slot + 2] = three;
          slots[slot + 3] = entries[run] = this.size;
          slots = this.add(view, start, length);
          break;
        }
      }
    }
  }

  private isKept(entry: number, view: DataView, start: number, length: number): boolean {
    const { kept } = this;
    const place = this.places[entry];
    if (kept.getInt32(place - 4) !== length) return false;
    for (let at = 8; at < length - 4; at += 4)
      if (kept.getInt32(place + at) !== view.getInt32(start + at)) return false;
    return kept.getInt32(place + length - 4) === view.getInt32(start + length - 4);
  }

  /** Counts in the entry just placed, and returns the slots, which may have grown. */
  private add(view: DataView, start: number, length: number): Int32Array<ArrayBuffer> {
    this.places.push(this.keptBytes + 4);
    if (length > SHORT) this.keep(new Uint8Array(view.buffer, start, length));
    // A collision costs a mispredicted branch, so small tables, which are cheap, are kept nearly empty.
    const slotsEach = ++this.size < 64 ? 8 : 2;
    if (this.size * slotsEach * FIELDS > this.slots.length) this.grow();
    return this.slots;
  }

  private keep(run: Uint8Array): void {
    const end = this.keptBytes + 4 + run.length;
    if (end > this.kept.byteLength) {
      const larger = new Uint8Array(2 * end);
      larger.set(new Uint8Array(this.kept.buffer));
      this.kept = new DataView(larger.buffer);
    }
    this.kept.setInt32(this.keptBytes, run.length);
    new Uint8Array(this.kept.buffer).set(run, this.keptBytes + 4);
    this.keptBytes = end;
  }

  private grow(): void {
    const old = this.slots;
    const slots = (this.slots = new Int32Array(2 * old.length).fill(FREE));
    for (let from = 0; from < old.length; from += FIELDS) {
      if (old[from] === FREE) continue;
      let slot = firstSlot(old[from], old[from + 1], old[from + 2], slots.length);
      while (slots[slot] !== FREE) slot = (slot + FIELDS) & (slots.length - 1);
      for (let field = 0; field < FIELDS; field++) slots[slot + field] = old[from + field];
    }
  }
}
