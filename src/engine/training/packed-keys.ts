import { threadId } from 'node:worker_threads';
import type { Counts } from '../../bayes/counts';
import type { Lexicon } from '../reading/lexicon';

/** A piece's vocabulary as it crosses threads. Copying strings is slow, so a thread sends each only once. */
export interface PackedKeys {
  sender: number;
  /** The sender's values from place `from` on, which it has not sent before. */
  fresh: string[];
  from: number;
  /** The place of each code's value. */
  places: Int32Array;
}

const sent = new WeakMap<Lexicon, number>();

export function packKeys(lexicon: Lexicon): PackedKeys {
  const { values } = lexicon.known;
  const from = sent.get(lexicon) ?? 0;
  sent.set(lexicon, values.length);
  return { sender: threadId, fresh: values.slice(from), from, places: new Int32Array(lexicon.knownOfCode) };
}

/** Makes the function that unpacks one term's keys. It must be given all that were packed, each sender's in order. */
export function keyUnpacker(): (packed: PackedKeys) => Pick<Counts, 'keys' | 'places'> {
  const bySender = new Map<number, string[]>();
  return ({ sender, fresh, from, places }) => {
    const keys = from === 0 ? [] : bySender.get(sender)!;
    bySender.set(sender, keys);
    for (const value of fresh) keys.push(value);
    return { keys, places };
  };
}
