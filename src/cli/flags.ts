import type { Options, ReadingChoices } from '../bayes/options';
import type { Kind, Variant } from '../bayes/variants';
import { Problem } from '../engine/problem';

export interface ReadingFlags extends ReadingChoices {
  keepCase?: boolean;
  json?: boolean;
  out?: string;
}

export interface TrainingFlags extends ReadingFlags {
  target?: string;
  variant?: Variant;
  folds?: number;
  alpha?: number;
  varSmoothing?: number;
  binarize?: number;
  norm?: boolean;
  prior?: string[];
  weight?: string;
  ignore?: string[];
  kind?: string[];
}

export const choicesOf = ({ encoding, delimiter, header, decimal, skipBadRows }: ReadingFlags): ReadingChoices => ({
  encoding,
  delimiter,
  header,
  decimal,
  skipBadRows,
});

/** Splits at the last `=`, since a class such as `<=50K` has its own. */
function pair(text: string, value: RegExp, usage: string): [string, string] {
  const at = text.lastIndexOf('=');
  if (at < 1 || !value.test(text.slice(at + 1))) throw new Problem({ cause: `${usage}, not "${text}".` });
  return [text.slice(0, at), text.slice(at + 1)];
}

function priorOf(flags: string[] | undefined): Options['prior'] | undefined {
  if (flags?.length === 1 && (flags[0] === 'uniform' || flags[0] === 'frequency')) return flags[0];
  return flags
    ?.map((text) =>
      pair(
        text,
        /^-?(\d+\.?\d*|\.\d+)(e-?\d+)?$/i,
        '--prior takes "uniform", or a class and its probability such as yes=0.25',
      ),
    )
    .map(([name, probability]) => [name, Number(probability)]);
}

export function optionsOf(flags: TrainingFlags): Partial<Options> {
  const { variant, folds, alpha, varSmoothing, binarize, norm, weight, keepCase, kind = [], ignore = [] } = flags;
  const kinds = [...kind, ...ignore.map((column) => `${column}=ignored`)].map(
    (text) =>
      pair(text, /^(number|category|text|ignored)$/, '--kind takes COL=number, category, text or ignored') as [
        string,
        Kind,
      ],
  );
  return { variant, folds, alpha, varSmoothing, binarize, norm, weight, keepCase, kinds, prior: priorOf(flags.prior) };
}
