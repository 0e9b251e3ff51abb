import type { Column } from '../../bayes/model';
import { type Dialect, number } from './dialects';

const SIGNS_AND_DIGITS = ['(−▲△－０１２３４５６７８９', '-----0123456789'];
const DECORATIONS = ")%％$€£¥￥₹₩円元\\'’ \u00a0\u202f";

/** A number as the training file wrote it, such as `$1,200` or `3,5 kg`, as plain text. */
function plainText(cell: string, { decimal, unit }: NonNullable<Column['written']>, dialect: Dialect): string {
  const text = `CAST(${cell} AS ${dialect.string})`;
  const bare = unit ? `REPLACE(${text}, ${dialect.text(unit)}, '')` : text;
  const [mark, thousands] = decimal === '.' ? ['.．', ',，'] : [',，', '.．'];
  // TRANSLATE drops the characters that have no counterpart.
  const [from, to] = [SIGNS_AND_DIGITS[0] + mark + thousands + DECORATIONS, `${SIGNS_AND_DIGITS[1]}..`];
  const plain = `TRANSLATE(${bare}, ${dialect.text(from)}, '${to}')`;
  if (decimal === '.') return plain;
  // The point in a cell that the engine has read as a number already is no thousands mark.
  return `CASE WHEN ${dialect.typeOf(cell)} IN ('text', 'string', 'varchar', 'character varying')\n  THEN ${plain} ELSE ${text} END`;
}

/** A cell of any type as a finite double, or NULL. */
export function numberCell(cell: string, written: Column['written'], dialect: Dialect): string {
  const value = dialect.toNumber(written ? `(${plainText(cell, written, dialect)})` : cell);
  // Every engine here sorts NaN above infinity.
  return `CASE WHEN ABS(${value}) < ${number(Infinity, dialect)}\n  THEN ${value} END`;
}
