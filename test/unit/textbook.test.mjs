import assert from 'node:assert/strict';
import fc from 'fast-check';
import { Scorer, softmax } from '../../src/bayes/scorer.ts';
import { stepsTo } from '../../src/bayes/reasons.ts';
import { typedRow } from '../../src/bayes/typed-row.ts';
import { VARIANTS } from '../../src/bayes/variants.ts';
import { splitWords } from '../../src/bayes/words.ts';
import {
  assertClose,
  columnOf,
  dataOf,
  generated,
  lines,
  mixedTable,
  normal,
  predict,
  probabilitiesOf,
  run,
  sample,
  train,
} from './support.mjs';

const TENNIS = sample('play-tennis');
const DAY = lines('outlook,temperature,humidity,wind / sunny,cool,high,strong');

describe('textbook answers', () => {
  it("gives Mitchell's play-tennis figures without smoothing", async () => {
    const [{ predicted, probabilities }] = await predict(
      await train(TENNIS, { variant: 'categorical', alpha: 0 }),
      DAY,
    );
    const no = (5 / 14) * (3 / 5) * (1 / 5) * (4 / 5) * (3 / 5);
    const yes = (9 / 14) * (2 / 9) * (3 / 9) * (3 / 9) * (3 / 9);
    assert.equal(predicted, 'no');
    assertClose(probabilities.no, no / (no + yes), 1e-12);
  });

  it('counts the prior once in a mixed model', async () => {
    const table = lines('x,colour,label / 1,red,a / 3,red,a / 2,blue,a / 4,blue,b / 8,blue,b');
    const [row] = await predict(await train(table, { variant: 'mixed', varSmoothing: 0 }), lines('x,colour / 3,red'));
    const density = (mean, variance) => Math.exp(-((3 - mean) ** 2) / 2 / variance) / Math.sqrt(variance);
    const [a, b] = [0.6 * density(2, 2 / 3) * (3 / 5), 0.4 * density(6, 4) * (1 / 4)];
    assertClose(row.probabilities.a, a / (a + b));
  });

  it('takes no evidence from a missing cell or an unseen value, and says so', async () => {
    const model = await train(TENNIS, { variant: 'categorical' });
    const [row] = await predict(model, lines('outlook,temperature,humidity,wind / foggy,,NA,?'));
    assertClose(row.probabilities.yes, 9 / 14);
    assert.deepEqual(row.notes, ['missing: temperature, humidity, wind', 'unseen: outlook', 'no evidence']);
  });

  it('gives the prior to a row that rules out every class', async () => {
    const model = await train(lines('x,z,label / p,r,a / p,r,a / q,s,b'), {
      variant: 'categorical',
      alpha: 0,
      target: 'label',
    });
    const [row] = await predict(model, lines('x,z / p,s'));
    assertClose(row.probabilities.a, 2 / 3);
    assert.deepEqual(row.notes, ['every class ruled out']);
  });

  it('orders classes that are numbers by value, and breaks a tie by that order', async () => {
    const model = await train(lines('x,label / p,10 / p,9 / q,10 / q,9'), { variant: 'categorical' });
    const [row] = await predict(model, lines('x / p'));
    assert.deepEqual([model.classes.map(({ name }) => name), row.predicted, row.notes], [['9', '10'], '9', ['tie']]);
  });

  it("lends the column's distribution to a class with no value in it", async () => {
    const model = await train(lines('x,label / 1,a / 3,a / ,b / ,b'), { variant: 'gaussian' });
    assertClose(probabilitiesOf(await predict(model, lines('x / 2.5'))), [0.5, 0.5]);
  });

  it('leaves out what a variant cannot use, and fails if that is everything', async () => {
    const model = await train(lines('x,same,colour,label / 1,7,red,a / 2,7,red,a / 4,7,blue,b'), {
      variant: 'gaussian',
    });
    assert.match(columnOf(model, 'same').leftOut, /same value/);
    assert.match(columnOf(model, 'colour').leftOut, /does not use categories/);
    await assert.rejects(train(TENNIS, { variant: 'gaussian' }), /No column is left.*Choose another variant/);
  });

  it('refuses a negative count, with its line', async () => {
    await assert.rejects(train(lines('x,label / 1,a / -2,b'), { variant: 'multinomial' }), /line 3: .*-2 is negative/);
  });

  it('splits a script without spaces as Intl.Segmenter does', () => {
    const segmenter = new Intl.Segmenter('ja', { granularity: 'word' });
    const unit = fc.constantFrom('東京', 'の', '天気', 'は', '𠮷', 'カメラ', 'を', '見ました', 'ไทย', 'a', '1');
    fc.assert(
      fc.property(fc.string({ unit }), (rest) => {
        const text = `猫${rest}`;
        assert.deepEqual(
          splitWords(text),
          Array.from(segmenter.segment(text), ({ segment }) => segment),
        );
      }),
    );
  });

  it('splits words by the stated rule', () => {
    assert.deepEqual(splitWords("I can't—ＣＡＦÉ 4u"), ['i', 'can', 't', 'café', '4u']);
    assert.deepEqual(splitWords('東京の天気'), ['東京', 'の', '天気']);
  });
});

describe('properties of every variant', () => {
  const table = mixedTable(120);
  const strange = lines(
    'size,count,colour,remark / 1e300,1e300,mauve,zzz / -1e-300,0,, / ,,,"猫 wet wet" / 5,3,red,old',
  );

  for (const variant of VARIANTS) {
    it(`${variant}: probabilities sum to 1, and are the softmax of their explanation`, () =>
      fc.assert(
        fc.asyncProperty(fc.nat(), fc.constantFrom(0, 0.01, 1), fc.boolean(), async (seed, alpha, norm) => {
          const kinds = [['remark', 'text'], ...(/multi|compl/.test(variant) ? [['size', 'ignored']] : [])];
          const model = await train(mixedTable(12 + (seed % 50), seed), {
            target: 'label',
            variant,
            alpha,
            norm,
            kinds,
            folds: 0,
          });
          for (const rows of [table, strange]) {
            for (const { probabilities, prior, evidence } of await predict(model, rows, { explain: true })) {
              const shares = Object.values(probabilities);
              assertClose(
                shares.reduce((a, b) => a + b),
                1,
                1e-12,
              );
              const scores = Object.keys(prior).map((name) =>
                evidence.reduce((sum, { scores }) => sum + scores[name], prior[name]),
              );
              assertClose(shares, [...(softmax(scores) ?? softmax(Object.values(prior)))]);
            }
          }
        }),
        { numRuns: 8 },
      ));
  }

  it('gives a row the same answer in the file, in its page and in its reasons', async () => {
    const model = await train(table, { target: 'label' });
    const rows = await predict(model, table);
    const { jobs } = await run('list', { model: model.input, data: dataOf(table) });
    const scorer = new Scorer(model);
    for (const row of jobs.page({ from: 0, count: 120 })) {
      assert.equal(row.line, rows[row.index].line);
      assertClose(row.probabilities, Object.values(rows[row.index].probabilities), 0);
      const typed = typedRow(model.columns, jobs.rowAt({ line: row.line }).values);
      assertClose(stepsTo(scorer, typed, 0, 1, 3).at(-1).probability, row.probabilities[0], 1e-12);
    }
  });

  it('does not depend on the units or origin of a number', () =>
    fc.assert(
      fc.asyncProperty(fc.constantFrom(1e-9, 1e-3, 1e6), fc.constantFrom(0, 1e5), async (scale, origin) => {
        const answers = [(x) => x, (x) => (x + origin) * scale].map((convert) =>
          generated('x,z,label', 80, (label, random) => [convert(label + normal(random)), normal(random), `c${label}`]),
        );
        for (const [at, rows] of answers.entries())
          answers[at] = probabilitiesOf(await predict(await train(rows, { variant: 'gaussian' }), rows));
        assertClose(answers[1], answers[0], 1e-8);
      }),
      { numRuns: 8 },
    ));

  it('treats a weight of 3 as three rows', async () => {
    const weighted = lines('x,colour,w,label / 1,red,3,a / 2,blue,1,a / 4,red,2,b / 7,blue,1,b / 9,red,0,b');
    const repeated = lines('x,colour,label / 1,red,a / 1,red,a / 1,red,a / 2,blue,a / 4,red,b / 4,red,b / 7,blue,b');
    assertClose(
      probabilitiesOf(await predict(await train(weighted, { variant: 'mixed', weight: 'w' }), repeated)),
      probabilitiesOf(await predict(await train(repeated, { variant: 'mixed' }), repeated)),
    );
  });
});
