import assert from 'node:assert/strict';
import fc from 'fast-check';
import { placeOf } from '../../src/bayes/provenance.ts';
import { VARIANTS } from '../../src/bayes/variants.ts';
import {
  assertClose,
  columnOf,
  evaluate,
  generated,
  lines,
  mixedTable,
  normal,
  notesOf,
  predict,
  probabilitiesOf,
  sample,
  train,
  update,
} from './support.mjs';

const joined = (first, second) => first + second.replace(/.*\n/, '');
const [HEADER, ...PENGUINS] = sample('penguins').trimEnd().split('\n');
const penguins = (from, to) => `${[HEADER, ...PENGUINS.slice(from, to)].join('\n')}\n`;

async function assertEqualsTraining(first, second, options) {
  const all = joined(first, second);
  const [updated, whole] = [await update(await train(first, options), second), await train(all, options)];
  assert.deepEqual(updated.classes, whole.classes);
  assertClose(probabilitiesOf(await predict(updated, all)), probabilitiesOf(await predict(whole, all)));
}

describe('updating a model', () => {
  for (const variant of VARIANTS.filter((name) => name !== 'auto')) {
    it(`equals training on all the rows, with a new class and new values: ${variant}`, () =>
      fc.assert(
        fc.asyncProperty(fc.nat(1e6), fc.boolean(), (seed, isWeighted) => {
          const second = mixedTable(20, seed + 1)
            .replaceAll('ant\n', 'aphid\n')
            .replaceAll('red', 'pink')
            .replaceAll('dry', 'damp');
          const [first, more] = [mixedTable(40, seed), second].map((table) =>
            table
              .replace(/^-/gm, '')
              .replace('label', 'weight,label')
              .replace(/(?<=",)(?=(\w+)$)/gm, (_, label, at) => `${1 + (at % 4) / 2},`),
          );
          const kinds = [['remark', 'text']];
          return assertEqualsTraining(first, more, {
            variant,
            target: 'label',
            kinds,
            folds: 0,
            weight: isWeighted ? 'weight' : undefined,
          });
        }),
        { numRuns: 6 },
      ));
  }

  it('wakes a column that had only one value', async () => {
    const [first, second] = [
      lines('x,z,side,label / 1,0,l,a / 2,0,l,a / 4,0,l,b'),
      lines('x,z,side,label / 2,1,r,b / 5,1,r,b'),
    ];
    for (const variant of ['gaussian', 'bernoulli'])
      await assertEqualsTraining(first, second, { variant, target: 'label' });
  });

  it("keeps Auto's bins and weights, says so, and drops the old evaluation", async () => {
    const model = await train(penguins(0, 200));
    const updated = await update(model, penguins(200));
    const choices = ({ columns }) => columns.map(({ terms }) => terms.map(({ edges, weight }) => [edges, weight]));
    assert.deepEqual(choices(updated), choices(model));
    assert.equal(updated.evaluation, undefined);
    assert.match(notesOf(updated), /kept its bins and weights[^]*evaluation no longer applies/);
    assert.deepEqual(
      updated.sources.map(({ name }) => name),
      ['data.csv', 'data2.csv'],
    );
    assert.ok((await evaluate(updated, sample('penguins'))).evaluation.accuracy > 0.93);
  });

  it('saves no value of one row in Auto, and loses none that it knew', async () => {
    const updated = await update(
      await train(penguins(0, 200)),
      `${penguins(200, 203)}Gentoo,Atlantis,40,15,200,4000,male\n`,
    );
    assert.deepEqual(columnOf(updated, 'island').terms[0].counts.keys, ['', 'Biscoe', 'Dream', 'Torgersen']);
  });

  it('names new classes and unused columns, and refuses a file without labels', async () => {
    const model = await train(lines('x,label / 1,no / 2,no / 8,yes'));
    assert.match(
      notesOf(await update(model, lines('x,size,label / 1,3,0 / 9,4,1'))),
      /classes "0", "1"\. It has no row of the earlier[^]*lacks "size"/,
    );
    await assert.rejects(update(model, lines('x,label / 1, / 2,?')), /nothing to add/);
  });

  it('refuses the same rows twice, and a file that lacks a column', async () => {
    const model = await update(await train(penguins(0, 200)), penguins(200));
    await assert.rejects(update(model, penguins(200)), /already has these rows, from data2\.csv/);
    await assert.rejects(update(model, sample('penguins-new')), /lacks "species"/);
  });

  for (const [what, variant, rows, message] of [
    ['words among numbers', 'mixed', 'low,l,a / high,r,b', /"x".*held numbers/],
    ['a recurring word among few numbers', 'mixed', `${'1,l,a / '.repeat(50)}3+,l,a / 3+,r,b`, /"x".*held numbers/],
    ['a third category', 'bernoulli', '1,middle,a', /"side".*exactly two values/],
    ['a third number', 'bernoulli', '3,l,a', /"x".*count as on/],
  ]) {
    it(`asks for a retrain on ${what}`, async () => {
      const model = await train(lines('x,side,label / 1,l,a / 2,r,b / 1,r,a'), { variant, target: 'label' });
      await assert.rejects(
        update(model, lines(`x,side,label / ${rows}`)),
        ({ message: text, data }) => message.test(text) && data.remedy === 'retrain',
      );
    });
  }
});

describe('training on several files', () => {
  it('equals training on one, however each is written', async () => {
    const reordered = penguins(100, 200)
      .replace(/^(.*?),(.*)$/gm, '$2,$1')
      .replaceAll(',', ';')
      .replaceAll('.', ',');
    const model = await train([penguins(0, 100), reordered, penguins(200).replace(/.*\n/, '')], { target: 'species' });
    const whole = await train(sample('penguins'));
    assertClose(model.evaluation.logLoss, whole.evaluation.logLoss);
    assertClose(probabilitiesOf(await predict(model, penguins(0))), probabilitiesOf(await predict(whole, penguins(0))));
  });

  it('says in which file a note, a doubtful row or a fault is', async () => {
    const table = (seed) =>
      generated('x,label', 60, (label, random) => [(9 * label + normal(random)).toFixed(2), `k${label}`], { seed });
    const model = await train([table(1), `${table(2)}oops,k0\n9,k0\n`]);
    const note = model.notes.find(({ line }) => line);
    assert.match(note.text, /^data2\.csv: .*line 62/);
    assert.deepEqual(placeOf(model.sources, note.line), { source: 1, line: 62 });
    assert.deepEqual(placeOf(model.sources, model.evaluation.likeliestMislabelled[0][0]), { source: 1, line: 63 });
    await assert.rejects(train([table(1), `${table(2)}1,k0,extra\n`]), /^Error: data2\.csv, line 62/);
  });
});
