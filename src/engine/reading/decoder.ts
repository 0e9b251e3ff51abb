import type { Batch, Cells, Form } from '../../bayes/batch';
import { isMissing, isUnlabelled } from '../../csv/cells';
import { type DecimalMark, parseNumber, withoutUnit } from '../../csv/numbers';
import { type Incident, record, type Rows } from '../../csv/rows';
import { Lexicon, Lexicons } from './lexicon';
import { wordDecoder } from './word-decoder';

/** A column of the file, and the form in which its cells are wanted. */
export interface Field {
  position: number;
  form: Form;
  /** Whether its cells are numbers, even if they are wanted as categories. */
  isNumeric: boolean;
  mark: DecimalMark;
  unit?: string;
}

/** What a number column held besides numbers. */
export interface Strays extends Incident {
  missing: number;
  /** The first few distinct ones, with their counts. */
  words?: Map<string, number>;
}

export const noStrays = (): Strays => ({ count: 0, line: 0, missing: 0 });

export function addStrayWord(strays: Strays, word: string, count = 1): void {
  const words = (strays.words ??= new Map<string, number>());
  if (words.size < 100 || words.has(word)) words.set(word, (words.get(word) ?? 0) + count);
}

/** Gives the current batch's cells. Its arrays are reused for the next batch. */
type Decode<F extends Form> = () => Extract<Cells, { form: F }>;

export const numberValue = (value: string, { mark, unit }: Field): number =>
  parseNumber(withoutUnit(value, unit), mark);

export function numberDecoder(rows: Rows, field: Field, strays: Strays): Decode<'numbers'> {
  const { position } = field;
  const numbers = rows.numbers(position);
  const cells = { form: 'numbers' as const, numbers };
  return () => {
    for (let row = 0, count = rows.isPlain(position) ? 0 : rows.count; row < count; row++) {
      if (numbers[row] === numbers[row]) continue;
      const value = rows.value(row, position);
      if (isMissing(value)) strays.missing++;
      else if (Number.isNaN((numbers[row] = numberValue(value, field)))) {
        record(strays, rows.lines[row]);
        addStrayWord(strays, value);
      }
    }
    return cells;
  };
}

/** Codes the cells by their bytes; `valueOf` is asked only about a spelling that is new to the lexicon. */
function codeDecoder(
  rows: Rows,
  position: number,
  lexicon: Lexicon,
  valueOf: (row: number) => string,
): Decode<'categories'> {
  const codes = new Int32Array(rows.capacity);
  const cells = { form: 'categories' as const, codes, vocabulary: lexicon.vocabulary };
  const runs = { view: rows.block.view, bounds: rows.bounds, first: position, stride: rows.stride };
  return () => {
    for (let row = 0; (row = lexicon.interner.translate(runs, row, rows.count, codes)) < rows.count; row++) {
      lexicon.recall(() => [valueOf(row)]);
      lexicon.resolve(rows.lines[row], codes, row);
    }
    return cells;
  };
}

function numberCategoryDecoder(rows: Rows, field: Field, lexicon: Lexicon, strays: Strays): Decode<'categories'> {
  const decodeNumbers = numberDecoder(rows, field, strays);
  const numbers = rows.numbers(field.position);
  const decode = codeDecoder(rows, field.position, lexicon, (row) =>
    Number.isNaN(numbers[row]) ? '' : String(numbers[row]),
  );
  return () => {
    decodeNumbers();
    return decode();
  };
}

/** A number among categories has a decimal point, whichever mark its file uses. */
export const categoryValue = (value: string, mark: DecimalMark): string =>
  mark === ',' && /^-?\d+,\d+$/.test(value) ? value.replace(',', '.') : value;

export const categoryDecoder = (
  rows: Rows,
  { position, mark }: Field,
  lexicon = new Lexicon(),
  isAbsent = isMissing,
): Decode<'categories'> =>
  codeDecoder(rows, position, lexicon, (row) => {
    const value = rows.value(row, position);
    return isAbsent(value) ? '' : categoryValue(value, mark);
  });

export const labelDecoder = (rows: Rows, field: Field): Decode<'categories'> =>
  categoryDecoder(rows, field, new Lexicon(), isUnlabelled);

/** Turns the batches of a block into typed columns. */
export class BatchDecoder {
  readonly strays: Strays[];
  private readonly decoders: ((() => Cells) | undefined)[];

  constructor(
    private readonly rows: Rows,
    fields: (Field | undefined)[],
    lexicons = new Lexicons(),
  ) {
    this.strays = fields.map(noStrays);
    lexicons.startPiece();
    this.decoders = fields.map((field, at) => {
      if (!field) return undefined;
      if (field.form === 'numbers') return numberDecoder(rows, field, this.strays[at]);
      const lexicon = lexicons.of(field.position);
      if (field.form === 'words') return wordDecoder(rows, field.position, lexicon);
      return field.isNumeric
        ? numberCategoryDecoder(rows, field, lexicon, this.strays[at])
        : categoryDecoder(rows, field, lexicon);
    });
  }

  decode(): Batch {
    return { rows: this.rows.count, lines: this.rows.lines, columns: this.decoders.map((decode) => decode?.()) };
  }
}

/** The marks that make the scanner read the numbers of these fields. */
export function decimalMarks(fields: (Field | undefined)[]): (DecimalMark | undefined)[] {
  const marks: (DecimalMark | undefined)[] = [];
  for (const field of fields) if (field?.isNumeric) marks[field.position] = field.mark;
  return marks;
}
