/** The numbers that a term scores with, for scoring elsewhere. `logs` has a number for each row and class. */
export type Formula =
  | { shape: 'values'; keys: string[]; logs: Float64Array }
  /** A row for each range, after one for missing cells if `hasMissing`. A number on an edge falls below it. */
  | { shape: 'ranges'; edges: number[]; hasMissing: boolean; logs: Float64Array }
  /** A number above 0 times the logs. */
  | { shape: 'amount'; logs: Float64Array }
  /** With `tempered`, weight · max(log density - the best class's, least). */
  | (Densities & { shape: 'normal'; tempered?: { weight: number; least: number } });

/** The log density of class k is `constants[k] - precisions[k] * (x - means[k])²`. */
export type Densities = Record<'means' | 'precisions' | 'constants', Float64Array>;

/** The engines that a model can be written for, with their titles. */
export const SQL_DIALECTS = { duckdb: 'DuckDB', postgres: 'PostgreSQL', spark: 'Spark SQL' };

export type SqlDialect = keyof typeof SQL_DIALECTS;
