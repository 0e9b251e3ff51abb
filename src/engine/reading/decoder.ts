import { type Batch, type Cells, type Form, MISSING, Vocabulary } from '../../bayes/batch';
import { splitWords } from '../../bayes/words';
import { isMissing, isUnlabelled, LONGEST_MISSING_CELL } from '../../csv/cells';
import { Interner } from '../../csv/interner';
import { type DecimalMark, parseNumber } from '../../csv/numbers';
import { type Incident, noIncident, record, type Rows } from '../../csv/rows';

/** A column of the file, and the form in which its cells are wanted. */
export interface Field {
  position: number;
  form: Form;
  /** Whether its cells are numbers, even if they are wanted as categories. */
  isNumeric: boolean;
  mark: DecimalMark;
}

/** What a number column held besides numbers. */
export interface Strays extends Incident {
  missing: number;
  /** The first few distinct ones, with their counts. */
  words: Map<string, number>;
}

export const noStrays = (): Strays => ({ ...noIncident(), missing: 0, words: new Map() });

export function addStrayWord({ words }: Strays, word: string, count = 1): void {
  if (words.size < 100 || words.has(word)) words.set(word, (words.get(word) ?? 0) + count);
}

/** Gives the current batch's cells. Its arrays are reused for the next batch. */
type Decode<F extends Form> = () => Extract<Cells, { form: F }>;

export function numberDecoder(rows: Rows, { position, mark }: Field, strays: Strays): Decode<'numbers'> {
  const cells = { form: 'numbers' as const, numbers: new Float64Array(rows.capacity) };
  return () => {
    copyColumn(rows, position, cells.numbers, (row) => {
      const value = rows.value(row, position);
      if (isMissing(value)) strays.missing++;
      else if (Number.isNaN((cells.numbers[row] = parseNumber(value, mark)))) {
        record(strays, rows.lines[row]);
        addStrayWord(strays, value);
      }
    });
    return cells;
  };
}

function copyColumn(
  { numbers, stride, count }: Rows,
  position: number,
  into: Float64Array,
  onOther: (row: number) => void,
): void {
  for (let row = 0, at = position; row < count; row++, at += stride) {
    const number = numbers[at];
    into[row] = number;
    if (number !== number) onOther(row);
  }
}

function numberCategoryDecoder(rows: Rows, field: Field, strays: Strays): Decode<'categories'> {
  const decode = numberDecoder(rows, field, strays);
  const cells = { form: 'categories' as const, codes: new Int32Array(rows.capacity), vocabulary: new Vocabulary() };
  const known = new Map([[NaN, MISSING]]);
  return () => {
    const { numbers } = decode();
    for (let row = 0; row < rows.count; row++) {
      let code = known.get(numbers[row]);
      if (code === undefined)
        known.set(numbers[row], (code = cells.vocabulary.codeOf(String(numbers[row]), rows.lines[row])));
      cells.codes[row] = code;
    }
    return cells;
  };
}

/** A number among categories has a decimal point, whichever mark its file uses. */
export const categoryValue = (value: string, mark: DecimalMark): string =>
  mark === ',' && /^-?\d+,\d+$/.test(value) ? value.replace(',', '.') : value;

export function categoryDecoder(rows: Rows, { position, mark }: Field, isAbsent = isMissing): Decode<'categories'> {
  const cells = { form: 'categories' as const, codes: new Int32Array(rows.capacity), vocabulary: new Vocabulary() };
  const interner = new Interner(rows.block);
  const codeOfEntry: number[] = [];
  const addEntry = (row: number): void => {
    const value = rows.value(row, position);
    codeOfEntry.push(isAbsent(value) ? MISSING : cells.vocabulary.codeOf(categoryValue(value, mark), rows.lines[row]));
  };
  return () => {
    const { bounds, stride, count } = rows;
    const { codes } = cells;
    for (let row = 0, at = position; row < count; row++, at += stride) {
      const entry = interner.intern(bounds[at], bounds[at + 1] - 1);
      if (entry === codeOfEntry.length) addEntry(row);
      codes[row] = codeOfEntry[entry];
    }
    return cells;
  };
}

export const labelDecoder = (rows: Rows, field: Field): Decode<'categories'> =>
  categoryDecoder(rows, field, isUnlabelled);

/** ASCII letters and digits, and every byte of another character. */
const IN_WORD = Uint8Array.from({ length: 256 }, (_, byte) =>
  Number(byte > 127 || /[a-z0-9]/i.test(String.fromCharCode(byte))),
);

/** Cuts text at ASCII punctuation and spaces; each distinct run between them is split into words only once. */
function wordDecoder(rows: Rows, { position }: Field): Decode<'words'> {
  const vocabulary = new Vocabulary();
  const cells = {
    form: 'words' as const,
    offsets: new Int32Array(rows.capacity + 1),
    codes: new Int32Array(0),
    vocabulary,
  };
  const interner = new Interner(rows.block);
  const runCodes: number[] = [];
  const runEnds = [0];
  let length = 0;
  const addRun = (start: number, end: number, row: number): void => {
    for (const word of splitWords(rows.block.text(start, end))) runCodes.push(vocabulary.codeOf(word, rows.lines[row]));
    runEnds.push(runCodes.length);
  };
  const push = (code: number): void => {
    if (length === cells.codes.length) {
      const codes = new Int32Array(2 * length + 64);
      codes.set(cells.codes);
      cells.codes = codes;
    }
    cells.codes[length++] = code;
  };
  return () => {
    const { bounds, stride, count } = rows;
    const { bytes } = rows.block;
    length = 0;
    for (let row = 0; row < count; row++) {
      let at = bounds[row * stride + position];
      const end = bounds[row * stride + position + 1] - 1;
      const mayBeMissing =
        end - at <= LONGEST_MISSING_CELL ||
        IN_WORD[bytes[end - 1]] + IN_WORD[bytes[end - 2]] + IN_WORD[bytes[end - 3]] === 0;
      if (mayBeMissing && isMissing(rows.value(row, position))) {
        push(MISSING);
        at = end;
      }
      for (; at < end; at++) {
        const start = at;
        // The byte after a cell is a separator, which is in no word.
        while (IN_WORD[bytes[at]] === 1) at++;
        if (at === start) continue;
        const run = interner.intern(start, at);
        if (run === runEnds.length - 1) addRun(start, at, row);
        for (let word = runEnds[run]; word < runEnds[run + 1]; word++) push(runCodes[word]);
      }
      cells.offsets[row + 1] = length;
    }
    return cells;
  };
}

/** Turns the batches of a block into typed columns. */
export class BatchDecoder {
  readonly strays: Strays[];
  private readonly decoders: ((() => Cells) | undefined)[];

  constructor(
    private readonly rows: Rows,
    fields: (Field | undefined)[],
  ) {
    this.strays = fields.map(noStrays);
    this.decoders = fields.map((field, at) => {
      if (!field) return undefined;
      if (field.form === 'numbers') return numberDecoder(rows, field, this.strays[at]);
      if (field.form === 'words') return wordDecoder(rows, field);
      return field.isNumeric ? numberCategoryDecoder(rows, field, this.strays[at]) : categoryDecoder(rows, field);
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
