import assert from 'node:assert/strict';
import { formatModel, parseModel } from '../../src/bayes/model-file.ts';
import { VARIANTS } from '../../src/bayes/variants.ts';
import { mixedTable, train } from './support.mjs';

describe('a model file', () => {
  const options = { target: 'label', kinds: [['size', 'ignored']] };

  it('is saved again byte for byte', async () => {
    for (const variant of VARIANTS) {
      const { text } = await train(mixedTable(60), { ...options, variant });
      assert.equal(formatModel(parseModel(text)), text);
    }
  });

  it('says when it is newer, damaged or something else', async () => {
    const { text } = await train(mixedTable(60), options);
    assert.throws(() => parseModel(text.replace('"version": 1', '"version": 2')), /newer version/);
    assert.throws(() => parseModel(text.slice(0, 900)), /damaged: it is not valid JSON/);
    assert.throws(() => parseModel(text.replace(/\["red",\d+/, '["red"')), /damaged: the row "red"/);
    assert.throws(() => parseModel(text.replace(/\["red",\d+/, '["red",-1')), /damaged: the counts of column "colour"/);
    assert.throws(() => parseModel('{"name": "other"}'), /not a Naive Bayes model/);
  });
});
