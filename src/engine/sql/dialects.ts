import { ModelError } from '../../bayes/model-error';
import { quoted } from '../../bayes/phrases';
import type { SqlDialect } from '../../bayes/formula';

/** What differs between the engines. Users' text reaches a query only through `name`, `text` and `comment`. */
export interface Dialect {
  name(name: string): string;
  text(text: string): string;
  double: string;
  string: string;
  array(items: string[]): string;
  firstIndex: number;
  /** A cell of any type as a double; NULL if it is no number. */
  toNumber(cell: string): string;
  typeOf(cell: string): string;
  /** A table's row as one value. */
  wholeRow(alias: string): string;
  fieldsOf(row: string): string;
  /** How a replacement refers to a pattern's group, before its number. */
  group: string;
  /** Absent where the engine has no NFKC. */
  normalised?(text: string): string;
  /** Ends a step, so that the planner does not copy its expressions into every later use. */
  fence?: string;
  /** Matches a quoted name or text, or a line break. */
  quotedOrBreak: RegExp;
  isCaseSensitive?: boolean;
  maxColumns?: number;
}

function checked(text: string, forbidden = /\0/): string {
  const found = forbidden.exec(text)?.[0];
  if (!found) return text;
  throw new ModelError(
    `${quoted(text)} holds ${JSON.stringify(found)}, which cannot be written safely in this SQL. Change it in the data, and retrain.`,
  );
}

const standardText = (text: string): string => `'${checked(text).replaceAll("'", "''")}'`;
const standardName = (name: string): string => `"${checked(name).replaceAll('"', '""')}"`;

const duckdb: Dialect = {
  name: standardName,
  text: standardText,
  double: 'DOUBLE',
  string: 'VARCHAR',
  array: (items) => `[${items.join(', ')}]`,
  firstIndex: 1,
  toNumber: (cell) => `TRY_CAST(${cell} AS DOUBLE)`,
  typeOf: (cell) => `LOWER(TYPEOF(${cell}))`,
  wholeRow: (alias) => alias,
  fieldsOf: (row) => `${row}.*`,
  group: '\\',
  quotedOrBreak: /'[^']*'|"[^"]*"|\n/g,
};

const postgres: Dialect = {
  name: standardName,
  // Only the E form means the same under both settings of standard_conforming_strings.
  text: (text) => (text.includes('\\') ? `E${standardText(text.replaceAll('\\', '\\\\'))}` : standardText(text)),
  double: 'FLOAT8',
  string: 'TEXT',
  array: (items) => `ARRAY[${items.join(', ')}]::FLOAT8[]`,
  firstIndex: 1,
  toNumber: (cell) =>
    `SUBSTRING(${cell}::TEXT FROM '^[[:space:]]*([-+]?(?:[0-9]+[.]?[0-9]*|[.][0-9]+)(?:[eE][-+]?[0-9]+)?)[[:space:]]*$')::FLOAT8`,
  typeOf: (cell) => `PG_TYPEOF(${cell})::TEXT`,
  wholeRow: (alias) => alias,
  fieldsOf: (row) => `(${row}).*`,
  group: '\\',
  normalised: (text) => `NORMALIZE(${text}, NFKC)`,
  fence: 'OFFSET 0',
  maxColumns: 1600,
  quotedOrBreak: duckdb.quotedOrBreak,
  isCaseSensitive: true,
};

/** Spark substitutes `${…}` anywhere in a query before it parses it. */
const spark: Dialect = {
  name: (name) => `\`${checked(name, /\0|\$\{/).replaceAll('`', '``')}\``,
  text: (text) => `'${checked(text).replace(/['\\]/g, '\\$&').replaceAll('${', '\\u0024{')}'`,
  double: 'DOUBLE',
  string: 'STRING',
  array: (items) => `ARRAY(${items.join(', ')})`,
  firstIndex: 0,
  toNumber: duckdb.toNumber,
  typeOf: (cell) => `TYPEOF(${cell})`,
  wholeRow: (alias) => `STRUCT(${alias}.*)`,
  fieldsOf: duckdb.fieldsOf,
  group: '$',
  quotedOrBreak: /'(?:[^'\\]|\\.)*'|`[^`]*`|\n/gs,
};

export const DIALECTS: Record<SqlDialect, Dialect> = { duckdb, postgres, spark };

/** The exponent keeps DuckDB and Spark from taking a number for a decimal. */
export function number(value: number, dialect: Dialect): string {
  if (!Number.isFinite(value)) return `CAST('${value}' AS ${dialect.double})`;
  return String(value).includes('e') ? String(value) : `${value}e0`;
}

/** Only characters that mean nothing to any engine or its shell. */
export const comment = (text: string): string => `-- ${text.replace(/[^\p{L}\p{M}\p{N} _.,:<=>()+-]/gu, '?')}`;

/** A name such as `sales.orders`, part by part. A part that holds a dot comes in double quotes. */
export function tableName(given: string, dialect: Dialect): string {
  const parts = given.trim().match(/"(?:[^"]|"")+"(?=\.|$)|[^.]+/g);
  if (parts?.join('.') !== given.trim())
    throw new ModelError('Name the table to score, such as orders or sales.orders.');
  return parts
    .map((part) => dialect.name(/^".+"$/s.test(part) ? part.slice(1, -1).replaceAll('""', '"') : part))
    .join('.');
}
