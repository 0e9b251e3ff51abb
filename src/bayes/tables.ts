/** A likelihood's parameters as people read them. The scorers are built from the same numbers. */
export type Table = NormalTable | FrequencyTable;

export interface Normal {
  count: number;
  mean: number;
  variance: number;
}

export interface NormalTable {
  shape: 'normal';
  /** A class with a count of 0 has the whole column's mean and variance. */
  classes: Normal[];
}

/** A smoothed share: (count + added) / (total + addedTotal). */
export type Fraction = [count: number, added: number, total: number, addedTotal: number];

export interface FrequencyTable {
  shape: 'values' | 'bins' | 'words' | 'amount';
  /** `''` stands for a missing cell. */
  keys: string[];
  /** What the probabilities are, such as `P(value | class)`. */
  meaning: string;
  /** Whether they describe all classes but the one named. */
  isComplement?: boolean;
  /** What the class's own rows hold. */
  count: (row: number, label: number) => number;
  fraction: (row: number, label: number) => Fraction;
}

export function probability(table: FrequencyTable, row: number, label: number): number {
  const [count, added, total, addedTotal] = table.fraction(row, label);
  return (count + added) / (total + addedTotal);
}

/** Additive smoothing. With nothing counted and alpha 0, its limit: every outcome equally likely. */
export const smoothed = (count: number, total: number, alpha: number, outcomes: number): Fraction =>
  total === 0 && alpha === 0 ? [0, 1, 0, outcomes] : [count, alpha, total, alpha * outcomes];

/** log P for every row and class. */
export function logProbabilities(table: FrequencyTable, classes: number): Float64Array {
  const logs = new Float64Array(table.keys.length * classes);
  for (let row = 0; row < table.keys.length; row++) {
    for (let label = 0; label < classes; label++)
      logs[row * classes + label] = Math.log(probability(table, row, label));
  }
  return logs;
}

export const density = ({ mean, variance }: Normal, value: number): number =>
  Math.exp((-0.5 * (value - mean) ** 2) / variance) / Math.sqrt(2 * Math.PI * variance);
