import { bernoulli } from './bernoulli';
import { bernoulliWords } from './bernoulli-words';
import { categorical, twoValued } from './categorical';
import { dampedWords } from './damped-words';
import { gaussian } from './gaussian';
import { histogram } from './histogram';
import type { Likelihood, Term } from './likelihood';
import { columnShares, wordShares } from './multinomial';
import { complementShares, multinomialShares } from './shares';
import { shrunkCategorical } from './shrunk-categorical';
import { shrunkGaussian } from './shrunk-gaussian';

/** Model files refer to likelihoods by these names. */
export const LIKELIHOODS = {
  gaussian,
  categorical,
  bernoulli,
  twoValued,
  bernoulliWords,
  multinomialCounts: columnShares(multinomialShares),
  multinomialWords: wordShares(multinomialShares),
  complementCounts: columnShares(complementShares),
  complementWords: wordShares(complementShares),
  histogram,
  shrunkGaussian,
  shrunkCategorical,
  dampedWords,
} satisfies Record<string, Likelihood>;

export type LikelihoodName = keyof typeof LIKELIHOODS;

export const likelihoodOf = (term: Pick<Term, 'likelihood'>): Likelihood =>
  LIKELIHOODS[term.likelihood as LikelihoodName];
