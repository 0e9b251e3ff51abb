import assert from 'node:assert/strict';
import { parse } from 'csv-parse/sync';
import fc from 'fast-check';
import { Block } from '../../src/csv/block.ts';
import { NOT_READ, readDigits } from '../../src/csv/digits.ts';
import { Interner } from '../../src/csv/interner.ts';
import { parseNumber } from '../../src/csv/numbers.ts';
import { readRecords } from '../../src/csv/records.ts';
import { Rows } from '../../src/csv/rows.ts';
import { formatCell } from '../../src/csv/writer.ts';
import { numberDecoder, noStrays } from '../../src/engine/reading/decoder.ts';
import './support.mjs';

const text = fc.string({ unit: fc.constantFrom(...'ab1.-= ,;|\t"\n\r猫é😀\x01'), maxLength: 24 });
const tables = fc
  .integer({ min: 2, max: 5 })
  .chain((width) => fc.array(fc.array(text, { minLength: width, maxLength: width }), { minLength: 1 }));
const delimiters = fc.constantFrom(',', ';', '|', '\t');
const lineEnds = fc.constantFrom('\n', '\r\n', '\r');
const cellsOf = (written, delimiter) =>
  readRecords(Block.of(written), { delimiter, quotes: true }).map(({ cells }) => cells);

describe('the scanner', () => {
  it('agrees with csv-parse', () =>
    fc.assert(
      fc.property(
        tables,
        delimiters,
        lineEnds,
        fc.boolean(),
        fc.boolean(),
        (rows, delimiter, lineEnd, quotesAll, isEnded) => {
          const quote = (cell) =>
            quotesAll || /["\r\n]/.test(cell) || cell.includes(delimiter) ? `"${cell.replaceAll('"', '""')}"` : cell;
          const written = rows.map((row) => row.map(quote).join(delimiter)).join(lineEnd) + (isEnded ? lineEnd : '');
          assert.deepEqual(cellsOf(written, delimiter), parse(written, { delimiter, record_delimiter: lineEnd }));
        },
      ),
      { numRuns: 1000 },
    ));

  it('reads back what the writer wrote', () =>
    fc.assert(
      fc.property(tables, delimiters, lineEnds, (rows, delimiter, lineEnd) => {
        const style = { delimiter, quotes: true, verbatim: true };
        const written = rows
          .map((row) => row.map((cell) => formatCell(cell, style)).join(delimiter) + lineEnd)
          .join('');
        assert.deepEqual(cellsOf(written, delimiter), rows);
      }),
      { numRuns: 500 },
    ));

  it('takes a quote for text where it encloses no cell', () => {
    assert.deepEqual(cellsOf('5" disk,"Big" Al, "a,b"\n', ','), [['5" disk', '"Big" Al', 'a,b']]);
  });

  it('gives each distinct run of bytes one code', () =>
    fc.assert(
      fc.property(
        fc.array(fc.tuple(fc.constantFrom('', 'a long common start '), text), { maxLength: 400, size: 'max' }),
        (parts) => {
          const values = [...parts, ...parts].map((pair) => pair.join(''));
          const bounds = new Int32Array(values.length + 1);
          values.forEach((value, at) => (bounds[at + 1] = bounds[at] + Buffer.byteLength(value) + 1));
          const runs = { view: Block.of(values.join()).view, bounds, first: 0, stride: 1 };
          const interner = new Interner();
          const codes = new Int32Array(values.length);
          for (let run = 0; (run = interner.translate(runs, run, values.length, codes)) < values.length;)
            interner.setCode(interner.entry);
          const distinct = [...new Set(values)];
          assert.deepEqual(
            [...codes],
            values.map((value) => distinct.indexOf(value)),
          );
        },
      ),
    ));
});

describe('numbers', () => {
  const finite = fc.double({ noNaN: true, noDefaultInfinity: true });
  const ordinary = fc
    .tuple(fc.double({ min: -10, max: 10, noNaN: true }), fc.maxSafeNat(), fc.integer({ min: -25, max: 10 }))
    .map(([small, digits, power]) => (small + digits) * 10 ** power);
  const numerals = fc.oneof(
    finite.map(String),
    fc.tuple(ordinary, fc.integer({ min: 1, max: 25 })).map(([value, digits]) => value.toPrecision(digits)),
    fc.stringMatching(/^[-+]?(\d{1,22}(\.\d{0,28})?|\.\d{1,28})([eE][-+]?\d{1,2})?$/),
    fc.constantFrom(
      '9007199254740993',
      '9007199254740992.5',
      '0.30000000000000004',
      '1.00000000000000011102230246251565',
      '-0',
      '5e-324',
    ),
  );

  it('are the doubles that Number() gives, quoted or not, under either mark', () =>
    fc.assert(
      fc.property(
        fc.array(numerals, { minLength: 100, maxLength: 100 }),
        fc.constantFrom('.', ','),
        fc.constantFrom('', '"'),
        (all, mark, quote) => {
          const block = Block.of(all.map((numeral) => `${quote}${numeral.replace('.', mark)}${quote};x\n`).join(''));
          const rows = new Rows(block, { delimiter: ';', quotes: true, width: 2, decimalMarks: [mark] });
          rows.next();
          const { numbers } = numberDecoder(rows, { position: 0, mark }, noStrays())();
          assert.deepEqual([...numbers.subarray(0, all.length)], all.map(Number));
        },
      ),
      { numRuns: 300 },
    ));

  it('are read from the bytes even with 17 digits', () => {
    const numbers = new Float64Array(1);
    assert.notEqual(readDigits(Block.of('-12.345678901234567').view, 0, 46, numbers, 0), NOT_READ);
    assert.equal(numbers[0], -12.345678901234567);
  });

  for (const [written, mark, value] of [
    ['1,234.5', '.', 1234.5],
    ['1.234,5', ',', 1234.5],
    ['1 234,5 €', ',', 1234.5],
    ['-$1,200', '.', -1200],
    ['(30)', '.', -30],
    ['12%', '.', 12],
    ['１２３円', '.', 123],
    ['0x10', '.', NaN],
    ['1,2,3', '.', NaN],
    ['Infinity', '.', NaN],
  ]) {
    it(`reads ${written} as ${value}`, () => assert.equal(parseNumber(written, mark), value));
  }
});
