import assert from 'node:assert/strict';
import { formatModel, parseModel } from '../../src/bayes/model-file.ts';
import { VARIANTS } from '../../src/bayes/variants.ts';
import { assertClose, fixture, inputOf, mixedTable, predict, probabilitiesOf, train } from './support.mjs';

describe('a model file', () => {
  const options = { target: 'label', kinds: [['size', 'ignored']] };

  it('is saved again byte for byte', async () => {
    for (const variant of VARIANTS) {
      const { text } = await train(mixedTable(60), { ...options, variant });
      assert.equal(formatModel(parseModel(text)), text);
    }
  });

  for (const variant of VARIANTS) {
    it(`opens as format 1 saved it, and answers as it did then: ${variant}`, async () => {
      const saved = (name) => fixture('saved', 'format-1', name);
      const rows = await predict({ input: inputOf(saved(`${variant}.bayes.json`)) }, saved('new.csv'));
      const then = String(saved(`${variant}.jsonl`))
        .trimEnd()
        .split('\n')
        .map(JSON.parse);
      assertClose(probabilitiesOf(rows), probabilitiesOf(then));
    });
  }

  it('says when it is newer, damaged or something else', async () => {
    const { text } = await train(mixedTable(60), options);
    assert.throws(() => parseModel(text.replace('"version": 1', '"version": 2')), /newer version/);
    assert.throws(() => parseModel(text.slice(0, 900)), /damaged: it is not valid JSON/);
    assert.throws(() => parseModel(text.replace(/\["red",\d+/, '["red"')), /damaged: the row "red"/);
    assert.throws(() => parseModel(text.replace(/\["red",\d+/, '["red",-1')), /damaged: the counts of column "colour"/);
    assert.throws(() => parseModel(text.replace(/\["red",\d+/, '["red","1"')), /damaged: the row "red"/);
    assert.throws(() => parseModel('{"name": "other"}'), /not a Naive Bayes model/);
  });
});
