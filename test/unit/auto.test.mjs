import assert from 'node:assert/strict';
import fc from 'fast-check';
import { minimise } from '../../src/bayes/auto/minimise.ts';
import { atThreshold } from '../../src/bayes/evaluation/tally.ts';
import { binCodes, chooseEdges } from '../../src/bayes/likelihoods/bins.ts';
import {
  assertClose,
  columnOf,
  dataOf,
  evaluate,
  generated,
  lines,
  mixedTable,
  normal,
  notesOf,
  predict,
  run,
  sample,
  train,
} from './support.mjs';

const sixCopies = (seed) =>
  generated(
    'a,b,c,d,e,f,label',
    1000,
    (label, random) => [...Array(6).fill((label + normal(random)).toFixed(3)), `k${label}`],
    { seed },
  );

describe('Auto', () => {
  it('is the default, and does not count a repeated column six times', async () => {
    const [auto, textbook] = [await train(sixCopies(1)), await train(sixCopies(1), { variant: 'gaussian' })];
    assert.equal(auto.options.variant, 'auto');
    // The least possible log-loss for two unit normals one apart is 0.58.
    assert.ok((await evaluate(auto, sixCopies(2))).evaluation.logLoss < 0.61);
    assert.ok((await evaluate(textbook, sixCopies(2))).evaluation.logLoss > 1);
    assert.match(notesOf(textbook), /overconfident/);
    assert.doesNotMatch(notesOf(auto), /overconfident/);
  });

  it('learns a shape that no bell curve has', async () => {
    const stripes = generated('x,label', 1500, (label, random) => [
      (2 * Math.floor(random() * 3) + label + random()).toFixed(3),
      `k${label}`,
    ]);
    assert.ok((await train(stripes)).evaluation.accuracy > 0.9);
  });

  it('learns from a handful of texts that share no word', async () => {
    const table = lines(
      'text,label / win big prize now,spam / see you at lunch,ham / claim your cash reward,spam / call me later today,ham',
    );
    assert.equal((await evaluate(await train(table), table)).evaluation.accuracy, 1);
  });

  it('learns from a cell being missing', async () => {
    const table = generated('x,label', 200, (label, random) => [label ? '' : normal(random).toFixed(2), `k${label}`]);
    assert.ok((await train(table)).evaluation.accuracy > 0.95);
  });

  it('saves no value or word that only one row has', async () => {
    const { text } = await train(`${mixedTable(40)}1,1,heliotrope,"call Zebedee on 5550142 wet",ant\n`, {
      target: 'label',
    });
    assert.doesNotMatch(text, /heliotrope|zebedee|5550142/i);
    assert.match(text, /"wet"/);
  });

  it('answers the same with and without evaluation', async () => {
    const table = mixedTable(200);
    assert.deepEqual(await predict(await train(table, { folds: 0 }), table), await predict(await train(table), table));
  });

  it('counts every row of a large file, and says that the rest used a sample', async () => {
    const model = await train(
      generated('x,label', 70_000, (label, random) => [(label + normal(random)).toFixed(2), `k${label}`]),
    );
    assert.equal(model.classes[0].count + model.classes[1].count, 70_000);
    assert.match(notesOf(model), /counted all 70,000 rows.*sample of 50,000/);
  });

  it('forgets one-off words when they crowd the model, and keeps the rest exactly', async () => {
    const table = generated('text,label', 9000, (label, _, row) => [
      `${['buy', 'meet'][label]} ${Array.from({ length: 100 }, (_, at) => `w${row}x${at}`).join(' ')}`,
      `k${label}`,
    ]);
    const model = await train(table, { folds: 0, crew: { pieceBytes: 2 ** 20 } });
    const [buy, meet] = model.classes.map(({ count }) => count);
    assert.deepEqual([...model.columns[0].terms[0].counts.cells], [buy, meet, buy, 0, 0, meet]);
    assert.match(notesOf(model), /forgotten along the way/);
  });

  it('gives a very wide table only bell curves', async () => {
    const names = Array.from({ length: 2001 }, (_, at) => `x${at}`);
    const model = await train(
      generated(`${names},label`, 20, (label, random) => [
        ...names.map(() => (label + normal(random)).toFixed(2)),
        `k${label}`,
      ]),
      { folds: 2 },
    );
    assert.deepEqual(
      [model.columns[0].terms.map(({ likelihood }) => likelihood), model.evaluation.accuracy],
      [['shrunkGaussian'], 1],
    );
  });

  it('puts each number in the bin between its edges', () =>
    fc.assert(
      fc.property(
        fc.array(fc.oneof(fc.double({ noDefaultInfinity: true }), fc.integer({ min: -5, max: 5 })), {
          maxLength: 300,
          size: 'max',
        }),
        (values) => {
          const edges = chooseEdges(Float64Array.from(values));
          assert.ok(edges.length < 64 && edges.every((edge, at) => at === 0 || edge > edges[at - 1]));
          const probes = Float64Array.from([...values, ...edges]);
          const expected = Array.from(probes, (value) =>
            Number.isNaN(value) ? 0 : 1 + edges.filter((edge) => edge < value).length,
          );
          assert.deepEqual([...binCodes(edges, probes, probes.length).subarray(0, probes.length)], expected);
        },
      ),
    ));

  it('finds the bounded minimum of a bowl', () =>
    fc.assert(
      fc.property(fc.array(fc.integer({ min: -9, max: 9 }), { minLength: 1 }), (centre) => {
        const bowl = (point, gradient) =>
          point.reduce((total, value, at) => {
            gradient[at] = 2 * (at + 1) * (value - centre[at]);
            return total + (at + 1) * (value - centre[at]) ** 2;
          }, 1);
        const ones = () => new Float64Array(centre.length).fill(1);
        assertClose(
          [...minimise(bowl, ones(), centre.length, ones())],
          centre.map((value) => Math.max(0, value)),
          0.05,
        );
      }),
    ));
});

describe('evaluation', () => {
  it('finds nothing in noise, however many columns could be fitted to it', async () => {
    const names = Array.from({ length: 150 }, (_, at) => `x${at}`);
    const noise = generated(`${names},label`, 200, (label, random) => [
      ...names.map(() => normal(random).toFixed(2)),
      `k${label}`,
    ]);
    const model = await train(noise);
    assert.ok(model.evaluation.accuracy < 0.6 && model.evaluation.logLoss > 0.66);
    assert.match(notesOf(model), /no better than guessing/);
  });

  it('names a column that gives the label away', async () => {
    const table = generated('x,refund,label', 100, (label, random) => [
      normal(random).toFixed(2),
      label ? 'sent' : 'kept',
      `k${label}`,
    ]);
    assert.match(notesOf(await train(table)), /^"refund" gives the label away/);
  });

  it('names a number that does, and not one whose classes overlap', async () => {
    const table = generated('near,far,label', 200, (label, random) => [
      2 * label + normal(random),
      9 * label + normal(random),
      `k${label}`,
    ]);
    assert.match(notesOf(await train(table, { variant: 'gaussian' })), /^"far" gives the label away/);
  });

  it('trains on too few rows to evaluate, and says so', async () => {
    const model = await train(lines('x,label / 1,a / 2,a / 8,b'));
    assert.equal(model.evaluation, undefined);
    assert.match(notesOf(model), /only 3 rows/);
  });

  it('lists a wrong label first among the likeliest mislabelled', async () => {
    const rows = sample('penguins').split('\n');
    rows[9] = rows[9].replace('Adelie', 'Gentoo');
    assert.equal((await train(rows.join('\n'))).evaluation.likeliestMislabelled[0][0], 10);
  });

  it('counts an unknown label as wrong, and refuses a file with no known one', async () => {
    const model = await train(lines('x,label / p,a / p,a / q,b / q,b'));
    const result = await evaluate(model, lines('x,label / p,a / q,zebra'));
    assert.equal(result.evaluation.accuracy, 0.5);
    assert.match(notesOf(result), /line 3.*"zebra"/);
    await assert.rejects(evaluate(model, lines('x,label / p,zebra')), /knows none.*"zebra"/);
  });

  it('gives precision and recall at any threshold', async () => {
    const model = await train(sixCopies(1));
    const { ranking } = (await evaluate(model, sixCopies(2))).evaluation;
    const labels = sixCopies(2)
      .split('\n')
      .slice(1)
      .map((line) => line.split(',').at(-1));
    const rows = (await predict(model, sixCopies(2))).map((row, at) => ({ ...row, label: labels[at] }));
    for (const [label, name] of ['k0', 'k1'].entries()) {
      const flagged = rows.filter(({ probabilities }) => probabilities[name] >= 0.7);
      const right = flagged.filter((row) => row.label === name).length;
      const { precision, recall } = atThreshold(ranking, label, 70);
      assertClose([precision, recall], [right / flagged.length, right / labels.filter((own) => own === name).length]);
    }
  });

  it("compares the variants on the folds of each one's own evaluation", async () => {
    const table = sample('penguins');
    const { result } = await run('compare', { model: (await train(table)).input, files: [{ data: dataOf(table) }] });
    assert.equal(result.length, 7);
    for (const { variant, logLoss } of result)
      assertClose(logLoss, (await train(table, { variant })).evaluation.logLoss);
  });

  it('keeps weights at 0 or more', async () => {
    const model = await train(mixedTable(300));
    assert.ok(model.columns.every(({ terms }) => terms.every(({ weight }) => weight >= 0)));
    assert.ok(columnOf(model, 'remark').terms[0].weight > 0);
  });
});
