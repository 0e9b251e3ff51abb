/** A slot holds a key of three words, then its code. */
const FIELDS = 4;
const SHORT = 12;
const NO_CODE = -1;
/** The bytes FD, FE and FF are in no UTF-8 text, so they can mark a free slot, a long key and the end of a short one. */
const FREE = 0xfdfdfdfd | 0;
const LONG = 0xfe000000 | 0;
/** `FILL[n + 9]` covers all but the first n bytes of a word. */
const FILL = Int32Array.from({ length: SHORT + 10 }, (_, at) => (at >= 13 ? 0 : -1 << (8 * Math.max(0, at - 9))));

const shiftFor = (slots: Int32Array): number => Math.clz32(slots.length / FIELDS) + 1;

/** The high bits of a multiplicative hash. */
function firstSlot(one: number, two: number, three: number, shift: number): number {
  const hash = Math.imul(one, 0x9e3779b1) ^ Math.imul(two, 0x85ebca6b) ^ Math.imul(three, 0xc2b2ae35);
  return (hash >>> shift) << 2;
}

/** A long run's third word: a hash of all that follows its first two. */
function hashOfRest(view: DataView, start: number, end: number): number {
  let hash = view.getInt32(end - 4, true) ^ (end - start);
  for (let at = start + 8; at < end - 4; at += 4)
    hash = Math.imul(hash ^ (hash >>> 15), 0x9e3779b1) ^ view.getInt32(at, true);
  return (Math.imul(hash ^ (hash >>> 15), 0x9e3779b1) >>> 8) | LONG;
}

/** Run i is from `bounds[first + i * stride]` up to the next bound less one. */
export interface Runs {
  view: DataView;
  bounds: Int32Array;
  first: number;
  stride: number;
}

/**
 * Numbers each distinct run of UTF-8 bytes, from 0, and remembers a code for it, without making a string. It is an
 * open-addressed table in which a short run is its own key, so that finding one takes no branch on its length.
 */
export class Interner {
  size = 0;
  /** How much of `kept` is in use. */
  keptBytes = 0;
  private slots = new Int32Array(8 * FIELDS).fill(FREE);
  private entryOfSlot = new Int32Array(8);
  /** Where `translate` stopped. */
  private slot = 0;
  /** A copy of each long run, after its length; `places` says where, by entry. */
  private kept = new DataView(new ArrayBuffer(0));
  private readonly places: number[] = [];

  /** Puts the code of run i in `into[i + offset]`, and returns the first i that has none, or `to`. */
  translate({ view, bounds, first, stride }: Runs, from: number, to: number, into: Int32Array, offset = 0): number {
    const { slots } = this;
    const fill = FILL;
    const shift = shiftFor(slots);
    for (let run = from, at = first + from * stride; run < to; run++, at += stride) {
      const start = bounds[at];
      const length = bounds[at + 1] - 1 - start;
      let one = view.getInt32(start, true);
      let two = view.getInt32(start + 4, true);
      let three: number;
      if (length <= SHORT) {
        one |= fill[length + 9];
        two |= fill[length + 5];
        three = view.getInt32(start + 8, true) | fill[length + 1];
      } else three = hashOfRest(view, start, start + length);

      let slot = firstSlot(one, two, three, shift);
      while (
        ((slots[slot] ^ one) | (slots[slot + 1] ^ two) | (slots[slot + 2] ^ three)) !== 0 ||
        (length > SHORT && !this.isKept(this.entryOfSlot[slot >> 2], view, start, length))
      ) {
        if (slots[slot] === FREE) {
          this.add(slot, [one, two, three, NO_CODE], view, start, length);
          return run;
        }
        slot = (slot + FIELDS) & (slots.length - 1);
      }
      const code = slots[slot + 3];
      if (code === NO_CODE) {
        this.slot = slot;
        return run;
      }
      into[run + offset] = code;
    }
    return to;
  }

  /** The number of the run at which `translate` stopped. */
  get entry(): number {
    return this.entryOfSlot[this.slot >> 2];
  }

  /** Gives that run a code. */
  setCode(code: number): void {
    this.slots[this.slot + 3] = code;
  }

  forgetCodes(): void {
    for (let at = 3; at < this.slots.length; at += FIELDS) this.slots[at] = NO_CODE;
  }

  private isKept(entry: number, view: DataView, start: number, length: number): boolean {
    const { kept } = this;
    const place = this.places[entry];
    if (kept.getInt32(place - 4) !== length) return false;
    for (let at = 8; at < length - 4; at += 4)
      if (kept.getInt32(place + at) !== view.getInt32(start + at)) return false;
    return kept.getInt32(place + length - 4) === view.getInt32(start + length - 4);
  }

  private add(slot: number, fields: number[], view: DataView, start: number, length: number): void {
    fields.forEach((field, at) => (this.slots[slot + at] = field));
    this.slot = slot;
    this.entryOfSlot[slot >> 2] = this.size;
    this.places.push(this.keptBytes + 4);
    if (length > SHORT) this.keep(new Uint8Array(view.buffer, start, length));
    // A collision costs a mispredicted branch, so small tables, which are cheap, are kept nearly empty.
    const slotsEach = ++this.size < 64 ? 8 : 2;
    if (this.size * slotsEach * FIELDS > this.slots.length) this.grow();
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
    const { slots: old, entryOfSlot: oldEntries, slot: stop } = this;
    this.entryOfSlot = new Int32Array(2 * oldEntries.length);
    const slots = (this.slots = new Int32Array(2 * old.length).fill(FREE));
    for (let from = 0; from < old.length; from += FIELDS) {
      if (old[from] === FREE) continue;
      let slot = firstSlot(old[from], old[from + 1], old[from + 2], shiftFor(slots));
      while (slots[slot] !== FREE) slot = (slot + FIELDS) & (slots.length - 1);
      for (let field = 0; field < FIELDS; field++) slots[slot + field] = old[from + field];
      this.entryOfSlot[slot >> 2] = oldEntries[from >> 2];
      if (from === stop) this.slot = slot;
    }
  }
}
