// The queries themselves are run in test/sql.
import assert from 'node:assert/strict';
import { lines, run, sample, train } from './support.mjs';

const query = async (model, dialect, table) => (await run('sql', { model: model.input, dialect, table })).result;

describe('exporting as SQL', () => {
  it('refuses a model with a text column, and gives the reason', async () => {
    await assert.rejects(query(await train(sample('messages')), 'duckdb', 'mail'), /text in "message".*cannot split/);
  });

  it('quotes each part of the table name', async () => {
    const model = await train(sample('play-tennis'));
    assert.match(await query(model, 'postgres', 'sales."q.1"'), /FROM "sales"\."q\.1" AS/);
    assert.match(await query(model, 'spark', 'a`; DROP b'), /FROM `a``; DROP b` AS/);
    await assert.rejects(query(model, 'duckdb', 'sales.'), /Name the table/);
  });

  it('refuses names that an engine cannot tell apart', async () => {
    await assert.rejects(
      query(await train(lines('x,X,label / 1,5,a / 2,3,b')), 'duckdb', 'rows'),
      /differs only in case/,
    );
  });

  it('refuses a name that Spark would substitute', async () => {
    await assert.rejects(
      query(await train(lines('${x},label / 1,a / 2,b')), 'spark', 'rows'),
      /cannot be written safely/,
    );
  });
});
