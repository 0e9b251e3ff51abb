const RUN = /[\p{L}\p{M}\p{N}]+/gu;
const UNSPACED = /[\p{sc=Han}\p{sc=Hiragana}\p{sc=Katakana}\p{sc=Thai}\p{sc=Lao}\p{sc=Khmer}\p{sc=Myanmar}]/u;
/** The segmenter's time grows with the square of its input. */
const STRETCH = /[^]{1,500}/gu;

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
    for (const stretch of run.toLowerCase().match(STRETCH)!) {
      const segments = segmenter.segment(stretch);
      // A fifth faster than iterating.
      for (let at = 0; at < stretch.length; at += words.at(-1)!.length) words.push(segments.containing(at)!.segment);
    }
  }
  return words;
}
