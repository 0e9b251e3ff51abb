import assert from 'node:assert/strict';
import iconv from 'iconv-lite';
import { fuzz } from './fuzz.mjs';
import {
  assertClose,
  generated,
  lines,
  mixedTable,
  predict,
  predictTable,
  probabilitiesOf,
  train,
  WORKER,
} from './support.mjs';

const OPTIONS = { target: 'label', kinds: [['remark', 'text']] };

describe('cutting a file into pieces', () => {
  const text = mixedTable(25).replaceAll('café', 'ソ表');
  for (const [encoding, lineEnd] of [
    ['utf8', '\n'],
    ['shiftjis', '\r\n'],
    ['utf16le', '\r\n'],
  ]) {
    it(`gives the same model and predictions at every size from one byte, in ${encoding}`, async () => {
      const table = iconv.encode(text.replaceAll('\n', lineEnd), encoding);
      const choices = { encoding };
      const options = { ...OPTIONS, choices, variant: 'mixed', folds: 0 };
      const whole = await train(table, options);
      const counted = ({ columns, classes, notes, sources }) => [columns.slice(2), classes, notes, sources];
      const [rows, written] = [await predict(whole, table, { choices }), await predictTable(whole, table, { choices })];
      for (let pieceBytes = 1; pieceBytes <= 130; pieceBytes++) {
        const crew = { pieceBytes };
        const model = await train(table, { ...options, crew });
        assert.deepEqual(counted(model), counted(whole));
        // Means and variances are summed in another order.
        assertClose(probabilitiesOf(await predict(model, table, { choices, crew })), probabilitiesOf(rows), 1e-12);
        assert.deepEqual(await predictTable(whole, table, { choices, crew }), written);
      }
    });
  }

  it('is right where a piece does start inside a quoted cell', async () => {
    const table = generated('remark,label', 6, (label) => [`"${'wet dry\n'.repeat(1500)}"`, `k${label}`]);
    const options = { ...OPTIONS, variant: 'multinomial' };
    assert.equal(
      (await train(table, { ...options, crew: { pieceBytes: 1000 } })).text,
      (await train(table, options)).text,
    );
  });

  it('reports the same line at every size', async () => {
    const table = lines('x,label / "p / q",a / r,b / "s /  / t",a / u,b,extra / v,a');
    for (let pieceBytes = 1; pieceBytes < table.length; pieceBytes++)
      await assert.rejects(train(table, { crew: { pieceBytes } }), /line 8: This row has 3 cells/);
  });

  it('gives the same bytes on any number of threads', async () => {
    const table = mixedTable(3000);
    const results = [];
    for (const threads of [1, 2, 3, 8]) {
      const crew = { workerPath: WORKER, threads, pieceBytes: 4000 };
      const model = await train(table, { ...OPTIONS, crew });
      results.push(model.text + (await predictTable(model, table, { crew })));
    }
    assert.equal(new Set(results).size, 1);
  });
});

describe('mutated bytes', () => {
  it('give a result or a plain error', () => fuzz({ numRuns: 300 }));
});
