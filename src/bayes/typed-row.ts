import { type Batch, type Cells, MISSING, WordList } from './batch';
import { type Column, formOf } from './model';
import { splitWords } from './words';

function cellsOf(column: Column, typed: string): Cells | undefined {
  const value = typed.trim();
  const list = new WordList();
  const vocabulary = { values: list.values, lines: [] };
  const codes = (values: string[]): Int32Array => Int32Array.from(values, (known) => list.codeOf(known));
  switch (formOf(column)) {
    case 'numbers':
      return {
        form: 'numbers',
        numbers: Float64Array.of(value && Number.isFinite(Number(value)) ? Number(value) : NaN),
      };
    case 'categories':
      return { form: 'categories', codes: codes([value]), vocabulary };
    case 'words': {
      const words = value === '' ? Int32Array.of(MISSING) : codes(splitWords(value));
      return { form: 'words', offsets: Int32Array.of(0, words.length), codes: words, vocabulary };
    }
  }
}

/** One row as a batch, from a value for each column: `''` for a missing cell, null for a column that is absent. */
export const typedRow = (columns: Column[], values: (string | null)[]): Batch => ({
  rows: 1,
  lines: Int32Array.of(0),
  columns: columns.map((column, at) => (values[at] === null ? undefined : cellsOf(column, values[at]))),
});
