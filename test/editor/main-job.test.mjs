import assert from 'node:assert/strict';
import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { ROOT } from '../../scripts/tools.mjs';
import { launch } from './support/launch.mjs';
import { eventually, rowsOf, shows, tab } from './support/user.mjs';

const sample = (name) => readFileSync(join(ROOT, 'media', 'samples', name));
const FILES = ['penguins.csv', 'penguins-new.csv', 'play-tennis.csv', 'messages.csv'];

describe('the packaged extension, in Restricted Mode', () => {
  let user, report;
  const savedOptions = () => JSON.parse(user.read('play-tennis.bayes.json')).options;
  before(async function () {
    this.timeout(20 * 60_000);
    user = await launch(Object.fromEntries(FILES.map((name) => [name, sample(name)])));
  });
  after(() => user?.close());

  it('offers to train while there is no model', async () => {
    await user.showSidebar();
    await user.page.getByRole('button', { name: 'Try a Sample' }).waitFor();
    await user.rightClick('penguins-new.csv', 'Predict with Naive Bayes');
    await user.notification('There is no model').getByRole('button', { name: 'Train a Model…' }).waitFor();
    await user.tidy();
  });

  it('trains from the palette with Enter, Enter', async () => {
    await user.open('penguins.csv');
    await user.run('Train Naive Bayes');
    assert.match((await user.choices('Which column'))[0], /species\s*3 classes\s*Adelie, Gentoo, Chinstrap/);
    await user.pick('Which column');
    assert.match((await user.choices('Which variant'))[0], /Auto \(recommended\)[^]*all 6 columns/);
    await user.pick('Which variant');
    report = await user.panel('of penguins.csv');
    assert.equal(JSON.parse(user.read('penguins.bayes.json')).target, 'species');
  });

  it('shows the verdict, the classes and the parameters', async () => {
    await shows(report.getByLabel('Verdict'), /9\d\.\d% right on rows it did not learn from/);
    assert.match((await rowsOf(report, 'Classes'))[0], /^Adelie 143 44\.1%/);
    assert.match((await rowsOf(report, 'Parameters of bill_length_mm'))[0], /^Adelie 38\.\d\d 2\.\d\d 142$/);
    await report
      .getByRole('img', { name: /bell curve of bill_length_mm/ })
      .locator('svg')
      .waitFor();
    await report.getByRole('searchbox').fill('torgersen');
    await eventually(async () => (await report.getByRole('article').count()) === 1);
    await report.getByRole('article', { name: 'island' }).waitFor();
  });

  it('explains a row, goes to its line, and follows changes to it', async () => {
    await tab(report, 'Rows');
    const shown = await shows(report.locator('#row-3 .bar').first(), /%/);
    await report.locator('#row-3 .class-name').click();
    await shows(report.getByRole('heading', { name: 'Line 5' }), /Line 5/);
    const steps = await rowsOf(report, 'Reasons');
    assert.match(steps[0], /^Prior/);
    assert.ok(steps.at(-1).endsWith(shown));

    await report.getByRole('button', { name: 'What if…' }).click();
    await shows(report.locator('.question'), /^Why\s*Adelie/);
    await report.getByLabel('bill_length_mm').fill('55');
    await report.getByLabel('island').selectOption({ label: 'Dream' });
    await shows(report.locator('.question'), /^Why\s*Chinstrap/);
    await user.page.locator('.tab', { hasText: 'penguins.csv' }).click();
    await user.cursorIsOn(5);
  });

  it('lists the rows of a confusion cell, and compares and switches variants', async () => {
    await tab(report, 'Evaluation');
    await report.getByRole('img', { name: /Reliability plot/ }).waitFor();
    await report.getByRole('button', { name: /labelled Gentoo, predicted Gentoo/ }).click();
    assert.match((await rowsOf(report, 'Rows of the cell'))[0], /^\d+ Gentoo Gentoo/);
    assert.match((await rowsOf(report, 'Least certain'))[0], /^\d+ \w+ \w+ \(\d\d\.\d%\)/);
    await report.getByRole('button', { name: 'Compare All Variants' }).click();
    assert.equal((await rowsOf(report, 'Variants')).length, 7);
    await report.getByRole('button', { name: 'Use Mixed' }).click();
    await user.panel('Mixed naive Bayes');
  });

  it('predicts by right-click', async () => {
    await user.rightClick('penguins-new.csv', 'Predict with Naive Bayes');
    const panel = await user.panel('for penguins-new.csv');
    await shows(panel.locator('#row-0'), /^2\s+Adelie\s+>?9\d\.\d%/);
    assert.match(
      user.read('penguins-new.predicted.csv'),
      /,predicted,p_Adelie,p_Chinstrap,p_Gentoo,notes\nTorgersen,.*,Adelie,0\.9/,
    );
  });

  it('evaluates a labelled file, and asks before it replaces predictions', async () => {
    writeFileSync(user.path('penguins.predicted.csv'), 'mine');
    await user.rightClick('penguins.csv', 'Predict with Naive Bayes');
    await user.page.getByText('penguins.predicted.csv already exists').waitFor();
    assert.equal(user.read('penguins.predicted.csv'), 'mine');
    await user.answer('Replace');
    const panel = await user.panel('for penguins.csv');
    await tab(panel, 'Evaluation');
    await shows(panel.getByLabel('Verdict'), /right on 324 labelled rows/);
    await user.tidy();
  });

  it('shows parameters in the sidebar, and reveals their column', async () => {
    await user.showSidebar();
    await shows(user.treeItem(/^Priors/), /3 classes/);
    await user.treeItem(/^flipper_length_mm/).click();
    await shows(user.treeItem(/^Gentoo.*±/), /21\d\.\d+ ± \d\.\d+/);
    await shows((await user.panel('of penguins.csv')).locator('.card.revealed'), /^flipper_length_mm/);
    await user.tidy();
  });

  it('shows the working of a probability, and retrains when a setting changes', async () => {
    report = await user.train('play-tennis.csv', { variant: 'Categorical' });
    const cell = report
      .getByRole('row', { name: /^overcast/ })
      .getByRole('button')
      .last();
    await cell.click();
    await shows(cell, /\(4 \+ 1\) \/ \(9 \+ 3\) = 0\.4167/);
    await report.getByRole('article', { name: 'wind' }).getByRole('table').hover();
    await report.getByRole('article', { name: 'wind' }).getByRole('button', { name: 'Copy as Markdown' }).click();
    await eventually(async () => assert.match(await user.clipboard(), /\| strong \| 0\.571\d+ \| 0\.363\d+ \|/));

    await tab(report, 'Settings');
    await report.getByRole('spinbutton', { name: 'Smoothing (alpha)' }).fill('0');
    await user.page.keyboard.press('Enter');
    await eventually(() => assert.equal(savedOptions().alpha, 0));
  });

  it('keeps what is typed the instant that the settings appear', async () => {
    await tab(report, 'Model');
    await report.getByRole('tab', { name: 'Settings' }).evaluate(async (settings) => {
      const page = settings.ownerDocument;
      settings.click();
      // By then it is rendered, but not painted.
      await Promise.resolve();
      page.querySelector('input[type=number]').select();
      page.execCommand('insertText', false, '2');
    });
    await user.page.keyboard.press('Enter');
    await eventually(() => assert.equal(savedOptions().alpha, 2));
  });

  it('keeps every one of several quick changes, and a field that is still being typed in', async () => {
    const alpha = report.getByRole('spinbutton', { name: 'Smoothing (alpha)' });
    await report.getByRole('combobox', { name: 'Prior' }).selectOption('uniform');
    await report.getByRole('combobox', { name: 'Keep case' }).selectOption('true');
    await alpha.fill('0.5');
    await report.locator('header[aria-busy=false]').waitFor();
    const { prior, keepCase } = savedOptions();
    assert.deepEqual([prior, keepCase, await alpha.inputValue()], ['uniform', true, '0.5']);
  });

  it('goes back to the saved setting when a change is refused', async () => {
    const alpha = report.getByRole('spinbutton', { name: 'Smoothing (alpha)' });
    await alpha.fill('-1');
    await alpha.press('Enter');
    await shows(report.getByRole('alert'), /Alpha must be a number of 0 or more/);
    await eventually(async () => assert.equal(await alpha.inputValue(), '2'));
  });

  it('moves the threshold of a two-class model', async () => {
    await tab(report, 'Evaluation');
    await report.getByRole('slider', { name: 'Threshold' }).fill('0');
    await shows(report.getByRole('status'), /Precision 64\.3%, recall 100%, 14 rows flagged/);
    await user.tidy();
  });

  it('shows the telling words of a text, and the push of each typed word', async () => {
    report = await user.train('messages.csv');
    assert.match((await rowsOf(report, 'Words of message for delivery')).join(), /parcel/);
    await tab(report, 'What if');
    await report.getByLabel('message').fill('my parcel');
    await eventually(async () => assert.match((await rowsOf(report, 'Reasons'))[1], /“parcel” \+/));
    await user.tidy();
  });

  it('says that a model is damaged, and deletes it from the sidebar', async () => {
    writeFileSync(user.path('messages.bayes.json'), '{"format": "naive-bayes", ');
    await user.showSidebar();
    await user.treeItem(/^messages.*damaged/).click();
    await user.panel('not valid JSON');
    await user.menu(user.treeItem(/^messages/), 'Delete');
    await user.answer('Move to Trash');
    const forGood = user.page.getByRole('button', { name: 'Delete Permanently' });
    await eventually(async () => {
      if (await forGood.isVisible()) await forGood.click();
      return !user.has('messages.bayes.json');
    });
    await user.treeItem(/^messages/).waitFor({ state: 'hidden' });
  });
});
