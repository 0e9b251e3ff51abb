import assert from 'node:assert/strict';
import { classMetrics } from '../../src/bayes/evaluation/tally.ts';
import { assertClose, evaluate, fixture, predict, probabilitiesOf, train } from './support.mjs';

const { version, cases } = JSON.parse(fixture('scikit-learn', 'answers.json'));

describe(`beside scikit-learn ${version}`, () => {
  for (const { table, options, ...expected } of cases) {
    it(`gives the same probabilities and metrics for ${table}, ${JSON.stringify(options)}`, async () => {
      const kinds = [
        ...(options.weight ? [] : [['weight', 'ignored']]),
        ...(table === 'texts' ? [['x1', 'text']] : []),
      ];
      const model = await train(fixture('scikit-learn', `${table}.csv`), { target: 'label', kinds, ...options });
      const rows = fixture('scikit-learn', `${table}-new.csv`);
      assertClose(probabilitiesOf(await predict(model, rows)), expected.probabilities);

      const { evaluation } = await evaluate(model, rows);
      const metrics = classMetrics(evaluation, model.classes.length);
      const confusion = model.classes.map(() => model.classes.map(() => 0));
      for (const [label, predicted, count] of evaluation.confusion) confusion[label][predicted] = count;
      assert.deepEqual(confusion, expected.confusion);
      assertClose([evaluation.accuracy, evaluation.logLoss], [expected.accuracy, expected.logLoss]);
      assertClose(
        metrics.map(({ precision }) => precision || 0),
        expected.precision,
      );
      assertClose(
        metrics.map(({ recall }) => recall),
        expected.recall,
      );
      if (expected.area !== null) assertClose(evaluation.ranking.area, expected.area);
    });
  }
});
