import assert from 'node:assert/strict';
import { parse } from 'csv-parse/sync';
import iconv from 'iconv-lite';
import { csvOf, markdownOf } from '../../src/csv/small-tables.ts';
import {
  assertClose,
  dataOf,
  evaluate,
  lines,
  mixedTable,
  notesOf,
  predict,
  predictTable,
  probabilitiesOf,
  run,
  train,
} from './support.mjs';

describe('predictions', () => {
  let model;
  before(
    async () =>
      (model = await train(lines('Eye Colour,size,label / red,1.5,a / red,2.5,a / blue,8,b / blue,9,b'), {
        variant: 'categorical',
        target: 'label',
        kinds: [['size', 'ignored']],
      })),
  );
  const written = async (content, options) => (await predictTable(model, content, options)).toString();

  it("keep the input's separator, decimal mark and line ends", async () => {
    assert.equal(
      await written('eye_colour;size\r\n"red";1,5\r\nmauve;2,5\r\n'),
      'eye_colour;size;predicted;p_a;p_b;notes\r\n"red";1,5;a;0,750000;0,250000;\r\nmauve;2,5;a;0,500000;0,500000;"unseen: Eye Colour; no evidence"\r\n',
    );
  });

  it('copy every cell unchanged, and give each probability to six decimals', async () => {
    const table = mixedTable(300);
    const mixed = await train(table, { target: 'label' });
    const rows = parse(await predictTable(mixed, table));
    assert.deepEqual(
      rows.map((cells) => cells.slice(0, 5)),
      parse(table),
    );
    assert.deepEqual(
      rows.slice(1).map((cells) => cells[9]),
      (await predict(mixed, table)).map(({ notes }) => notes.join('; ')),
    );
    assertClose(
      rows.slice(1).map((cells) => cells.slice(6, 9).map(Number)),
      probabilitiesOf(await predict(mixed, table)),
      5.1e-7,
    );
  });

  it('keep a formula from running, unless verbatim', async () => {
    const table = lines('Eye Colour,size / red,=1+1 / red,"@SUM(1,2)" / red,-5 / red,- / red,+cmd');
    const sizes = async (options) =>
      parse(await written(table, options))
        .slice(1)
        .map((cells) => cells[1]);
    assert.deepEqual(await sizes(), ["'=1+1", "'@SUM(1,2)", '-5', '-', "'+cmd"]);
    assert.deepEqual(await sizes({ verbatim: true }), ['=1+1', '@SUM(1,2)', '-5', '-', '+cmd']);
  });

  it('keep the encoding, unless a label does not fit it', async () => {
    const japanese = await train(lines('x,label / é,猫 / é,猫 / p,犬'), { variant: 'categorical' });
    const inEncoding = (encoding, value) =>
      predictTable(japanese, iconv.encode(`x\n${value}\n`, encoding), { choices: { encoding } });
    assert.match(iconv.decode(await inEncoding('shiftjis', 'p'), 'shiftjis'), /^x,predicted,p_犬,p_猫,notes\np,犬,/);
    assert.match((await inEncoding('windows1252', 'é')).toString(), /^\ufeffx,predicted.*\né,猫,/);
  });

  it('match columns in any order, and never use the label', async () => {
    assert.deepEqual(
      await predict(model, lines('label,other,ＥＹＥ-COLOUR / b,1,red')),
      await predict(model, lines('Eye Colour / red')),
    );
  });

  it('take a line for one text, even if every line has a comma', async () => {
    const texts = await train(
      'spam\twin a prize now\nham\tsee you at home\nspam\tclaim your free prize\nham\tcall me when home\n',
    );
    const messages = lines('Free prize, at once / Hi, see you');
    assert.deepEqual(await predict(texts, messages), await predict(texts, messages, { choices: { delimiter: '\t' } }));
  });

  it('keep the decimal point where the separator was ours to choose', async () => {
    assert.match(await written(lines('Eye Colour / red, dark / blue, pale')), /;0\.500000;/);
  });

  it('say that accuracy on the training file flatters', async () => {
    const table = mixedTable(30);
    assert.match(notesOf(await evaluate(await train(table), table)), /learned from these rows/);
  });

  it('match by position without a header, and refuse another width', async () => {
    assert.deepEqual(
      (await predict(model, lines('red,1 / blue,9'))).map(({ predicted }) => predicted),
      ['a', 'b'],
    );
    await assert.rejects(predict(model, lines('red,1,a,7,7 / blue,9,b,7,7')), /5 columns where the model needs 3/);
  });

  it("refuse a file with none of the model's columns, and sum up those that one lacks", async () => {
    await assert.rejects(predict(model, lines('name,size / Ann,1')), /none of the model's columns.*"Eye Colour"/);
    const mixed = await train(mixedTable(60), { target: 'label' });
    const { result } = await run('predict', { model: mixed.input, data: dataOf(lines('size,colour / 1,mauve')) });
    assert.match(notesOf(result), /lacks "count", "remark"[^]*"mauve" \(line 2\)/);
  });
});

describe('a copied table', () => {
  it('stays text in a spreadsheet and in Markdown', () => {
    assert.equal(csvOf([['a,b', '=1+1', '-2']]), `"a,b",'=1+1,-2\n`);
    assert.equal(markdownOf([['a|b'], ['<i>\n*']]), '| a\\|b |\n| --- |\n| \\<i\\> \\* |\n');
  });
});
