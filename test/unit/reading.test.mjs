import assert from 'node:assert/strict';
import iconv from 'iconv-lite';
import {
  assertClose,
  columnOf,
  dataOf,
  generated,
  lines,
  normal,
  notesOf,
  predict,
  probabilitiesOf,
  run,
  sample,
  train,
} from './support.mjs';

const CLEAN = sample('penguins').replaceAll('Biscoe', '表ソ島');
const eachLine = (change) => `${CLEAN.trimEnd().split('\n').map(change).join('\n')}\n`;
const OPTIONS = { variant: 'mixed', folds: 0, target: '1' };

const SAVED_AS = {
  CRLF: [CLEAN.replaceAll('\n', '\r\n')],
  CR: [CLEAN.replaceAll('\n', '\r')],
  'no last line end': [CLEAN.trimEnd()],
  'a BOM': [`\ufeff${CLEAN}`],
  tabs: [CLEAN.replaceAll(',', '\t')],
  pipes: [CLEAN.replaceAll(',', '|')],
  spaces: [CLEAN.replace(/,(?=,|\n)/g, ',?').replaceAll(',', '  ')],
  'semicolons and decimal commas': [CLEAN.replaceAll(',', ';').replaceAll('.', ',')],
  'a sep= line': [`sep=;\n${CLEAN.replaceAll(',', ';')}`],
  'every cell quoted': [eachLine((line) => `"${line.replaceAll(',', '","')}"`)],
  'spaces after separators': [CLEAN.replaceAll(',', ', ')],
  'a separator at each end': [eachLine((line) => `${line},`)],
  'title lines': [`Penguin survey,,,,,,\n\n# exported by hand\n${CLEAN}`],
  'a Markdown fence': [`\`\`\`csv\n${CLEAN}\`\`\`\n`],
  'blank rows': [eachLine((line, at) => (at % 50 === 7 ? `${line}\n\n,,,,,,` : line))],
  'a row of totals': [`${CLEAN}Total,,,,,${CLEAN.match(/\d{4}/g).reduce((sum, mass) => sum + Number(mass), 0)},\n`],
  'units in the cells': [CLEAN.replace(/,(\d{4}),/g, ',$1 g,')],
  'the header again, where files were joined': [
    eachLine((line, at, all) => (at === 30 ? `${line}\n\ufeff${all[0]}` : line)),
  ],
  'the header again, quoted': [
    eachLine((line, at, all) => (at === 30 ? `${line}\n"${all[0].replaceAll(',', '", "')}"` : line)),
  ],
  'the header twice running': [CLEAN.replace(/.*\n/, '$&$&')],
  'a row of units': [CLEAN.replace('\n', '\n-,-,mm,mm,mm,g,-\n')],
  "Qualtrics' two rows under the header": [
    CLEAN.replace(/.*\n/, (header) =>
      ['$&', 'What is its $&?', '"{""ImportId"":""$&""}"'].map((form) => header.replace(/\w+/g, form)).join(''),
    ),
  ],
  'the rule of a Markdown table': [CLEAN.replaceAll(',', ' | ').replace('\n', `\n${':-: | '.repeat(6)}-\n`)],
  'no header': [CLEAN.replace(/.*\n/, '')],
  'short rows': [eachLine((line) => line.replace(/,+$/, ''))],
  'other missing marks': [CLEAN.replace(/,(?=,)/g, ',#N/A').replace(/,(?=\n)/g, ',null')],
  'thousands marks': [CLEAN.replace(/,(\d)(\d{3}),/g, ',"$1,$2",')],
  'other cases and widths': [
    eachLine((line, at) => (at % 9 === 1 ? line.replace('Adelie', 'ADELIE').replace('Dream', 'Ｄｒｅａｍ') : line)),
  ],
  'Shift_JIS with pipes': [iconv.encode(CLEAN.replaceAll(',', '|'), 'shiftjis'), { encoding: 'shift_jis' }],
  'UTF-16': [iconv.encode(CLEAN, 'utf16le', { addBOM: true }), { encoding: 'utf-16le' }],
};

describe('a file as people save it', () => {
  let expected;
  before(async () => (expected = probabilitiesOf(await predict(await train(CLEAN, OPTIONS), CLEAN))));

  for (const [name, [content, choices]] of Object.entries(SAVED_AS)) {
    it(`gives the clean file's answers with ${name}`, async () => {
      for (const model of [await train(content, { ...OPTIONS, choices }), await train(CLEAN, OPTIONS)])
        assertClose(probabilitiesOf(await predict(model, content, { choices })), expected);
    });
  }

  it('keeps every row of a tab-separated file whose quotes do not pair', async () => {
    const model = await train('label\ttext\nham\t"Hi there\nspam\tWin "big\nham\tSee you"\nspam\t"Free\n');
    assert.equal(model.sources[0].reading.rows, 4);
  });

  it('takes no magnitude for a unit, and notes a cell in another unit', async () => {
    const table = generated('views,time,label', 60, (label, _, row) => [
      `${100 + 7 * row}${label ? 'K' : ''}`,
      row === 9 ? '1.2 s' : `${80 + 3 * row} ms`,
      `k${label}`,
    ]);
    const model = await train(table);
    assert.deepEqual(
      model.columns.map(({ kind }) => kind === 'number'),
      [false, true],
    );
    assert.match(notesOf(model), /not converted: ms in "time"[^]*1 cell with no number \(line 11\)/);
  });

  it('ignores the unnamed index of a subset that pandas wrote', async () => {
    const table = generated(',x,label', 30, (label, random, row) => [7 * row, normal(random), `k${label}`]);
    assert.match((await train(table)).columns[0].leftOut, /row names/);
  });

  it('skips the totals of a large file', async () => {
    const model = await train(`${generated('label,x', 40_000, (label) => [`k${label}`, 2.5 + label])}Total,120000\n`, {
      folds: 0,
    });
    assert.deepEqual(model.sources[0].reading.skipped, [{ reason: 'a row of totals', count: 1, firstLine: 40_002 }]);
  });

  it('does not read centimetres as the millimetres that it learned', async () => {
    const model = await train(
      generated('x,label', 40, (label, random) => [`${(label + random()).toFixed(2)}mm`, `k${label}`]),
    );
    assert.deepEqual((await predict(model, lines('x / 1.5cm')))[0].notes, ['missing: x', 'no evidence']);
  });

  it('keeps a last row that is called Total but holds no sum', async () => {
    const model = await train(lines('brand,x,label / Shell,1.5,1 / BP,1.6,0 / Total,1.4,1'), { target: 'label' });
    assert.equal(model.sources[0].reading.rows, 3);
  });

  it('takes rows that start with # for data when all do', async () => {
    const model = await train(
      generated('#1000,web,paid', 30, (label, _, row) => [
        `#${1001 + row}`,
        ['web', 'shop'][row % 2],
        ['paid', 'refund'][label],
      ]),
    );
    assert.equal(model.sources[0].reading.rows, 31);
  });

  it("reads R's row names, which have no name in the header", async () => {
    const model = await train(
      lines('"x" "label" / "1" 0.5 "a" / "2" 0.7 "a" / "3" 4.1 "b" / "4" 3.2 "b" / "5" 0.1 "a"'),
    );
    assert.deepEqual(
      model.columns.map(({ name, kind }) => `${name} ${kind}`),
      ['column1 ignored', 'x number'],
    );
    await assert.rejects(train(lines('"id","text" / "1",good, cheap / "2",bad, slow')), /line 2: This row has 3 cells/);
  });

  it("predicts a few of R's rows, of one column or more", async () => {
    const model = await train(lines('x,z,label / 1,1,a / 2,3,a / 8,7,b / 9,9,b'), { variant: 'gaussian' });
    for (const rows of ['"x" / "1" 1.5', '"x" / "1",1.5', '"x" "z" / "1" 1.5 2', '"x";"z" / "1";1,5;2'])
      assert.ok((await predict(model, lines(rows)))[0].probabilities.a > 0.99, rows);
  });

  it('takes a row under the header for units only if it is no row of data', async () => {
    const rowsWith = async (first) => {
      const table = lines(`x,z,label / ${first} / 1,1,a / 2,3,a / 8,7,b / 9,9,b`);
      return (await train(table, { target: 'label' })).sources[0].reading.rows;
    };
    for (const first of ['cm,kg,-', '[cm],[cm],text']) assert.equal(await rowsWith(first), 4, first);
    for (const first of ['low,high,a', 'unknown,unknown,c', 'low,3,c', '(30),(40),c', 'NA,?,c'])
      assert.equal(await rowsWith(first), 5, first);
  });

  it('keeps a row that equals a header of numbers', async () => {
    const model = await train(lines('0,1,2,3 / 5,5,5,1 / 0,1,2,3 / 6,4,5,1 / 1,1,1,3'), { target: '3' });
    assert.equal(model.sources[0].reading.rows, 4);
  });

  it('lets no footnote decide a kind', async () => {
    const model = await train(lines('x,label / 1.5,a / 2.5,a / 7.5,b / 8.5,b / Source: survey,'), { target: 'label' });
    assert.equal(model.columns[0].kind, 'number');
  });

  it("follows the model's decimal mark where a file like its own reads both ways", async () => {
    const model = await train(lines('x;label / 1.25;no / 1.5;no / 2.25;yes / 2.75;yes'), { variant: 'gaussian' });
    assert.equal((await predict(model, lines('x;label / 1.375;no')))[0].predicted, 'no');
  });

  it('accounts for every line', async () => {
    const table = lines('Title / x,z,label / 1,p,a /  / 2,q, / 3,p,b,extra / 4,q,b');
    const { reading } = (await train(table, { choices: { skipBadRows: true }, target: 'label' })).sources[0];
    assert.equal(reading.rows, 2);
    assert.deepEqual(
      reading.skipped.map(({ reason, firstLine }) => `${firstLine} ${reason}`),
      ['1 title, comment or fence', '6 extra cells', '5 no label', '4 blank'],
    );
  });

  it('says when the decimal mark is a guess', async () => {
    const table = lines('x;label / 1,200;a / 2,300;a / 7,100;b');
    assert.match(notesOf(await train(table)), /decimal mark in "x"/);
    const model = await train(table, { variant: 'gaussian', choices: { decimal: '.' } });
    assert.equal(columnOf(model, 'x').terms[0].counts.cells[2], 1750);
  });
});

describe('a file that cannot be read', () => {
  for (const [name, content, message, remedy] of [
    ['an empty file', '', /is empty/],
    ['a header alone', 'x,label\n', /no rows/],
    ['one class', lines('x,label / 1,a / 2,a'), /only one class, "a"/],
    ['one column', lines('label / a / b'), /only one column/, 'delimiter'],
    ['a workbook', Buffer.from('504b030414000600', 'hex'), /workbook/],
    ['Shift_JIS', iconv.encode(lines('x,label / 1,a / 2,猫'), 'shiftjis'), /line 3: .*not valid UTF-8/, 'encoding'],
    ['extra cells', lines('x,label / 1,a / 2,b / 3,4,b / 5,a'), /line 4: .*3 cells/, 'skipBadRows'],
    ['an open quote', lines('x,label / 1,a / "2,b / 3,b'), /line 3: .*never closed/],
    ['100,001 columns', `${'x,'.repeat(100_000)}label\n${'1,'.repeat(100_000)}a\n`, /100,000 columns/],
    ['a row over 16 MB', `x,label\n1,a\n${'y'.repeat(17 * 2 ** 20)},b\n`, /line 3: .*16 MB/],
    ['1,001 classes', generated('x,label', 1001, (_, random, row) => [random(), `k${row}`]), /1,000 distinct/],
  ]) {
    it(`names the cause for ${name}`, () =>
      assert.rejects(train(content, { target: 'label' }), (error) => {
        assert.match(error.message, message);
        assert.deepEqual([error.data.file, error.data.remedy], ['data.csv', remedy]);
        return true;
      }));
  }

  it('refuses a model of more than 20,000,000 counts', async () => {
    const table = generated('code,label', 21_000, (_, random, row) => [`c${row}`, `k${row % 1000}`]);
    const options = { target: 'label', variant: 'categorical', kinds: [['code', 'category']], folds: 0 };
    await assert.rejects(train(table, options), /20,000,000 counts.*"code"/);
  });
});

describe('kinds', () => {
  it('are inferred by the stated rules, and the likeliest target comes first', async () => {
    const table = generated('id,when,zip,rooms,price,remark,empty,outcome', 60, (label, random, row) => [
      row + 1,
      `2024-03-${10 + (row % 20)}`,
      `0${1000 + (row % 4)}`,
      ['1', '2', '3+'][row % 3],
      row === 5 ? 'ask' : (random() * 100).toFixed(2),
      `a very ${['small', 'large'][label]} flat with ${row} steps`,
      '',
      ['kept', 'sold'][label],
    ]);
    const { columns, targets } = (await run('profile', { data: dataOf(table) })).result;
    assert.deepEqual(
      columns.map(({ kind }) => kind),
      ['ignored', 'ignored', 'category', 'category', 'number', 'text', 'ignored', 'category'],
    );
    assert.equal(targets[0], 7);
    assert.match(notesOf(await train(table)), /"price" has 1 cell with no number \(line 7\)/);
  });

  it('follow the whole of a large file, not its samples', async () => {
    const rows = 120_000;
    const isRare = (row) => row === 61_111 || row === 61_112;
    const table = generated('x,rooms,rare,label', rows, (_, random, row) => [
      normal(random).toFixed(3),
      isRare(row) ? 'many' : row % 3,
      isRare(row) ? 'flag' : '',
      row === rows - 1 ? 'last' : `k${Math.floor((2 * row) / rows)}`,
    ]);
    const model = await train(table, { target: 'label', variant: 'mixed', folds: 0 });
    assert.deepEqual(
      model.columns.map(({ kind }) => kind),
      ['number', 'category', 'category'],
    );
    assert.deepEqual(
      model.classes.map(({ count }) => count),
      [60_000, 59_999, 1],
    );
  });

  it('keep apart 007 and 7, and short codes in regular use, but not 1.0 and 1', async () => {
    const values = ['007', '7', '1.0', '1', '__proto__', ...Array(5).fill(['Aa', 'aa']).flat()];
    const model = await train(
      generated('x,label', values.length, (_, random, row) => [values[row], `k${row % 2}`]),
      { variant: 'categorical', target: 'label' },
    );
    assert.deepEqual(model.columns[0].terms[0].counts.keys, ['', '007', '1', '7', 'Aa', '__proto__', 'aa']);
  });
});
