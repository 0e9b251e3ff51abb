/** Uniform numbers in [0, 1) from a seed: a Weyl sequence through MurmurHash3's finaliser. */
export function seededRandom(seed: number): () => number {
  let state = scramble(seed);
  return () => (scramble((state = (state + 0x9e3779b9) | 0)) >>> 0) / 2 ** 32;
}

function scramble(bits: number): number {
  bits = Math.imul(bits ^ (bits >>> 16), 0x85ebca6b);
  bits = Math.imul(bits ^ (bits >>> 13), 0xc2b2ae35);
  return bits ^ (bits >>> 16);
}
