import assert from 'node:assert/strict';
import { appendFileSync, rmSync, writeFileSync } from 'node:fs';
import { launch } from './support/launch.mjs';
import { eventually, rowsOf, shows, tab } from './support/user.mjs';

const table = (rows) => `size,label\n${rows.repeat(6)}`;
const FILES = {
  'january.csv': table('1,small\n2,small\n8,large\n9,large\n'),
  'february.csv': table('20,huge\n21,huge\n'),
  'copy.csv': table('20,huge\n21,huge\n'),
  'march.csv': table('tiny,small\nvast,huge\n'),
};

describe('a saved model', () => {
  let user, report;
  const sources = () => JSON.parse(user.read('january.bayes.json')).sources.map(({ path }) => path);
  async function add(name) {
    await user.menu(user.treeItem(/^january/), 'Update: Add Rows from a File…');
    await user.pick('Choose a data file', name);
  }

  before(async function () {
    this.timeout(20 * 60_000);
    user = await launch(FILES);
    report = await user.train('january.csv');
    await user.showSidebar();
  });
  after(() => user?.close());

  it('takes the rows of another file, and shows no old evaluation', async () => {
    await add('february.csv');
    report = await user.panel('36 rows of january.csv, february.csv');
    assert.match((await rowsOf(report, 'Classes'))[0], /^huge 12 /);
    assert.equal(await report.getByLabel('Verdict').count(), 0);
    await tab(report, 'Rows');
    await report.getByRole('combobox', { name: 'File' }).selectOption('february.csv');
    await shows(report.locator('#row-0'), /^2\s+huge/);
  });

  it('refuses the same rows twice', async () => {
    await add('copy.csv');
    await user.notification('already has these rows').waitFor();
  });

  it('says that a file has changed, and retrains on all of them', async () => {
    appendFileSync(user.path('february.csv'), '22,huge\n');
    await user.treeItem(/Retrain.*february\.csv has changed/).waitFor();
    await report
      .locator('.banner', { hasText: 'february.csv has changed' })
      .getByRole('button', { name: 'Retrain' })
      .click();
    report = await user.panel('37 rows of');
    await report.locator('.banner').waitFor({ state: 'hidden' });
    await shows(user.treeItem(/^january/), /Auto · 100% right/);
  });

  it('offers a retrain when new rows do not fit', async () => {
    await add('march.csv');
    await user.notification('"size" does not fit').getByRole('button', { name: 'Retrain with This File' }).click();
    await eventually(() => assert.deepEqual(sources(), ['january.csv', 'february.csv', 'march.csv']));
  });

  it('stops a retrain when a file is gone', async () => {
    rmSync(user.path('february.csv'));
    await user.run('Naive Bayes: Retrain');
    await user.notification('february.csv, which the model learned from, is no longer').waitFor();
    assert.equal(sources().length, 3);
  });

  it('is exported as SQL', async () => {
    await report.getByRole('button', { name: 'Export SQL…' }).click();
    await user.pick('Which engine', 'PostgreSQL');
    await user.picker.getByText('The table to score').waitFor();
    await user.page.keyboard.press('Enter');
    await shows(user.page.locator('.editor-instance .view-lines').first(), /FROM\s"january"\sAS/);
  });

  it('is checked against its schema as JSON', async () => {
    await tab(report, 'Settings');
    await report.getByRole('button', { name: 'Open as JSON' }).click();
    writeFileSync(user.path('january.bayes.json'), user.read('january.bayes.json').replace('"auto"', '"magic"'));
    await user.run('Problems: Focus on Problems View');
    await user.treeItem(/Value is not accepted.*"gaussian"/).waitFor();
    await user.tidy();
  });

  it('is made, and predicts, from the walkthrough', async () => {
    await user.run('Welcome: Open Walkthrough');
    await user.pick(/walkthrough/, 'Get Started with Naive Bayes');
    await user.page.getByRole('button', { name: 'Train on Penguins' }).click();
    await user.pick('Which column');
    await user.pick('Which variant');
    await user.panel('of penguins.csv');
    await user.page.locator('.tab', { hasText: /Welcome|Walkthrough/ }).click();
    await user.page.getByText('Predict new rows', { exact: true }).first().click();
    await user.page.getByRole('button', { name: 'Predict New Rows', exact: true }).click();
    await shows((await user.panel('for penguins-new.csv')).locator('#row-0'), /Adelie/);
  });
});
