// What every engine must answer as the extension does.
import assert from 'node:assert/strict';
import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { parse } from 'csv-parse/sync';
import { VARIANTS } from '../../src/bayes/variants.ts';
import { assertClose, freshFolder, generated, lines, normal, predict, run, sample, train } from '../unit/support.mjs';

const csv = (rows) => rows.map((row) => `${row.map((cell) => `"${cell.replaceAll('"', '""')}"`).join()}\n`).join('');
const twice = ([header, ...rows]) => csv([header, ...rows, ...rows]);

const PENGUINS = {
  table: sample('penguins'),
  rows: `${sample('penguins')},Atlantis,,,,,\n,,0,0,0,0,unknown\n,Dream,1e6,-5,1e200,1e-200,male\n`,
  types: ['text', 'text', 'number', 'number', 'number', 'number', 'text'],
};
const SPELLINGS = ['Red', 'blue', 'ガス', 'Ａ１', '2.50', '007', '10', 'Na', '?', 'Aa', 'aa', 'Aa', 'aa', 'Aa', 'aa'];
const AS_TYPED = [
  'RED',
  ' blue\u00a0',
  '\tblue\r\n',
  'ｂｌｕｅ',
  'ｶﾞｽ',
  'a1',
  '2.500',
  '7',
  '10.0',
  '100',
  'NA',
  'null',
  '',
  'AA',
  'mauve',
];
const HOSTILE = [
  "o'clock",
  'say "hi"',
  'back\\slash\\',
  "\\'; DROP TABLE t; --",
  'two\nlines',
  '${env:HOME}',
  '`tick`',
  '猫',
];
const WIDE = Array.from({ length: 250 }, (_, at) => `x${at}`);

const CASES = [
  ...VARIANTS.map((variant) => ({ name: `penguins, ${variant}`, ...PENGUINS, options: { variant } })),
  ...['categorical', 'mixed'].map((variant) => ({
    name: `no smoothing, ${variant}`,
    ...PENGUINS,
    options: { variant, alpha: 0, varSmoothing: 0 },
  })),
  { name: 'normalised complement', ...PENGUINS, options: { variant: 'complement', norm: true } },
  { name: 'a prior of 0', ...PENGUINS, options: { prior: [['Gentoo', 0]] } },
  ...['auto', 'categorical'].flatMap((variant) =>
    [false, true].map((keepCase) => ({
      name: `spellings, ${variant}${keepCase ? ', keeping case' : ''}`,
      table: twice([['x', 'label'], ...SPELLINGS.map((value, at) => [value, `k${at % 4}`])]),
      rows: csv([['x', 'other'], ...[...SPELLINGS, ...AS_TYPED].map((value) => [value, '1'])]),
      options: { variant, keepCase, target: 'label' },
    })),
  ),
  {
    name: 'numbers held as text, a class with no spread, and a mean of 0',
    table: lines('x,label / 0,a / 0,a / 1,b / 3,b'),
    rows: lines('x,other / 0,1 / 1e-200,1 / 0.0002,1 / NA,1 / NaN,1 / Infinity,1 / many,1 / 2,1 / "\t2\r",1'),
    options: { variant: 'gaussian' },
  },
  ...[
    ['$1,200.50', '(30)', '12%', '１２．５'],
    ['1.200,5 kg', '3,5 kg', '1.300 kg', '-7 kg'],
  ].map((cells) => ({
    name: `numbers written as ${cells[0]}`,
    table: csv([['x', 'label'], ...cells.map((cell, at) => [cell, `k${at % 2}`])]),
    options: { variant: 'gaussian', kinds: [['x', 'number']] },
  })),
  {
    name: 'decimal commas that the engine has read already',
    table: lines('x;label / 1,5;a / 2,5;a / 2,25;b / 4,5;b'),
    loaded: lines('x,label / 1.5,a / 2.5,a / 2.25,b / 4.5,b'),
    types: ['number'],
    options: { variant: 'gaussian' },
  },
  {
    name: 'a file without a header',
    table: lines('1.5,a / 2.5,a / 2.25,b / 4.5,b'),
    loaded: lines('column1 / 1.5 / 2.5 / 2.25 / 4.5'),
  },
  {
    name: 'categories held as booleans and numbers',
    table: lines('member,year,label / Yes,2007,a / No,2008,b / Yes,2008,a / No,2007,a'),
    rows: lines('member,year / Yes,2007 / No,2008 / ,2009'),
    loaded: lines('member,year / true,2007 / false,2008 / ,2009'),
    types: ['boolean', 'number'],
    options: { variant: 'mixed', target: 'label', kinds: [['year', 'category']] },
  },
  {
    name: 'names, values and classes full of SQL',
    table: twice([
      ['it\'s "a" `name`; --\\', 'select', 'label */'],
      ...HOSTILE.map((value, at) => [value, String(at), HOSTILE[at % 4]]),
    ]),
    options: { variant: 'mixed', target: '3', kinds: [['1', 'category']] },
  },
  {
    name: '250 columns, whose product underflows',
    table: generated(`${WIDE},label`, 30, (label, random) => [
      ...WIDE.map(() => (100 * (label + normal(random))).toFixed(1)),
      `k${label}`,
    ]),
    options: { variant: 'gaussian' },
  },
];

/** `score` loads a CSV file with `columns`, as name and type, into the table `my "data"`, and returns the query's rows. */
export function itScoresAsWeDo(dialect, score) {
  for (const { name, table, rows = table, loaded = rows, types = [], options } of CASES) {
    it(name, async () => {
      const model = await train(table, { folds: 0, ...options });
      const expected = await predict(model, rows);
      const [header, ...body] = parse(loaded);
      const path = join(freshFolder(), 'rows.csv');
      writeFileSync(path, csv(body.map((cells, at) => [String(at), ...cells])).replace(/(?<=,)""(?=[,\n])/g, ''));
      const columns = [['id', 'number'], ...header.map((column, at) => [column, types[at] ?? 'text'])];
      const query = (await run('sql', { model: model.input, dialect, table: 'my "data"' })).result;

      const answers = (await score({ path, columns, query })).sort((a, b) => a.id - b.id);
      assert.deepEqual(
        answers.map(({ predicted }) => predicted),
        expected.map(({ predicted }) => predicted),
      );
      for (const { name: label } of model.classes)
        assertClose(
          answers.map((row) => row[`p_${label}`] ?? NaN),
          expected.map(({ probabilities }) => probabilities[label]),
        );
    });
  }
}
