import type { LikelihoodName } from './likelihoods';

export const VARIANTS = ['auto', 'mixed', 'gaussian', 'categorical', 'bernoulli', 'multinomial', 'complement'] as const;
export const KINDS = ['number', 'category', 'text', 'ignored'] as const;

export type Variant = (typeof VARIANTS)[number];
export type Kind = (typeof KINDS)[number];
export type Setting = 'alpha' | 'varSmoothing' | 'binarize' | 'norm' | 'prior';

/** Bins for more columns than this would take minutes and gigabytes. */
export const WIDE_NUMBER_COLUMNS = 2000;

/** A variant is a choice of likelihoods for each kind of column. */
export interface Recipe {
  title: string;
  suits: string;
  likelihoods: Partial<Record<Kind, LikelihoodName[]>>;
  /** What it uses instead in a table of more than `WIDE_NUMBER_COLUMNS`. */
  whenWide?: Recipe['likelihoods'];
  /** Whether it keeps no value or word that only one row has. */
  dropsOneOffs?: boolean;
  /** The options that have an effect on it. */
  settings: Setting[];
}

export const RECIPES: Record<Variant, Recipe> = {
  auto: {
    title: 'Auto',
    suits: 'Any table; weighs its columns, so that probabilities can be trusted',
    likelihoods: { number: ['histogram', 'shrunkGaussian'], category: ['shrunkCategorical'], text: ['dampedWords'] },
    whenWide: { number: ['shrunkGaussian'] },
    dropsOneOffs: true,
    settings: ['prior'],
  },
  mixed: {
    title: 'Mixed',
    suits: 'The textbook model for numbers, categories and text together',
    likelihoods: { number: ['gaussian'], category: ['categorical'], text: ['multinomialWords'] },
    settings: ['alpha', 'varSmoothing', 'prior'],
  },
  gaussian: {
    title: 'Gaussian',
    suits: 'Measurements that form a bell curve in each class',
    likelihoods: { number: ['gaussian'] },
    settings: ['varSmoothing', 'prior'],
  },
  categorical: {
    title: 'Categorical',
    suits: 'Columns with a few distinct values each',
    likelihoods: { number: ['categorical'], category: ['categorical'] },
    settings: ['alpha', 'prior'],
  },
  bernoulli: {
    title: 'Bernoulli',
    suits: 'Yes-or-no columns, and whether a word is present',
    likelihoods: { number: ['bernoulli'], category: ['twoValued'], text: ['bernoulliWords'] },
    settings: ['alpha', 'binarize', 'prior'],
  },
  multinomial: {
    title: 'Multinomial',
    suits: 'Texts, and columns of counts',
    likelihoods: { number: ['multinomialCounts'], text: ['multinomialWords'] },
    settings: ['alpha', 'prior'],
  },
  complement: {
    title: 'Complement',
    suits: 'Texts and counts when some classes are rare; gives scores, not probabilities',
    likelihoods: { number: ['complementCounts'], text: ['complementWords'] },
    settings: ['alpha', 'norm'],
  },
};

/** What a variant's outputs are called. */
export const outputName = (variant: Variant): 'score' | 'probability' =>
  variant === 'complement' ? 'score' : 'probability';
