import { comment, type Dialect } from './dialects';

/** An item of a SELECT list. */
export interface Item {
  sql: string;
  as: string;
  remark?: string;
}

/** One SELECT in a chain, each of which reads the one before. */
export interface Step {
  name: string;
  purpose: string;
  /** What it passes on besides its items. */
  carried: string;
  items: Item[];
}

/** Texts may hold line breaks, so only those outside quotes are followed by an indent. */
const indent = (sql: string, { quotedOrBreak }: Dialect): string =>
  sql.replace(quotedOrBreak, (found) => (found === '\n' ? '\n  ' : found));

function select({ carried, items }: Pick<Step, 'carried' | 'items'>, from: string, dialect: Dialect): string {
  const list = items.map(({ sql, as, remark }) => `${remark ? `${comment(remark)}\n` : ''}${sql} AS ${as}`);
  return `${indent(`SELECT\n${[carried, ...list].join(',\n')}`, dialect)}\nFROM ${from}`;
}

export function chain(first: string, steps: Step[], last: Pick<Step, 'carried' | 'items'>, dialect: Dialect): string {
  const needed = steps.filter(({ items }) => items.length > 0);
  const names = [first, ...needed.map(({ name }) => `bayes_${name}`)];
  const definitions = needed.map((step, at) => {
    const body = [comment(step.purpose), select(step, names[at], dialect), dialect.fence ?? []].flat().join('\n');
    return `${indent(`${names[at + 1]} AS (\n${body}`, dialect)}\n)`;
  });
  return `WITH ${definitions.join(',\n')}\n${select(last, names.at(-1)!, dialect)}\n`;
}
