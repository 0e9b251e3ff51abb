const RUN = /[\p{L}\p{M}\p{N}]+/gu;
const UNSPACED = /[\p{sc=Han}\p{sc=Hiragana}\p{sc=Katakana}\p{sc=Thai}\p{sc=Lao}\p{sc=Khmer}\p{sc=Myanmar}]/u;
/** The segmenter's time grows with the square of its input. */
const LONGEST_STRETCH = 500;
const STRETCH = new RegExp(`[^]{1,${LONGEST_STRETCH}}`, 'gu');

let segmenter: Intl.Segmenter | undefined;

export const isUnspaced = (text: string): boolean => UNSPACED.test(text);

/** Runs of letters, marks and digits, in lower case; scripts without spaces are split by dictionary. */
export function splitWords(text: string): string[] {
  if (/^[a-zA-Z0-9]+$/.test(text)) return [text.toLowerCase()];
  const words: string[] = [];
  for (const run of text.normalize('NFKC').match(RUN) ?? []) {
    if (!isUnspaced(run)) {
      words.push(run.toLowerCase());
      continue;
    }
    // A fixed locale, so that the words do not depend on the user's.
    segmenter ??= new Intl.Segmenter('ja', { granularity: 'word' });
    const lower = run.toLowerCase();
    for (const stretch of lower.length > LONGEST_STRETCH ? lower.match(STRETCH)! : [lower]) {
      const segments = segmenter.segment(stretch);
      // Each call is costly. Asking one character ahead finds a word of one character, as most particles are, for free.
      for (let at = 0; at < stretch.length;) {
        const next = at + 1 < stretch.length ? segments.containing(at + 1) : undefined;
        if (next?.index !== at) words.push(stretch[at++]);
        if (next) words.push(next.segment);
        at += next?.segment.length ?? 0;
      }
    }
  }
  return words;
}
