import assert from 'node:assert/strict';
import { readdirSync } from 'node:fs';
import { fileURLToPath } from 'node:url';
import iconv from 'iconv-lite';
import { launch } from './support/launch.mjs';
import { eventually, rowsOf, shows, tab } from './support/user.mjs';

const MARKUP = '<img src=x onerror=alert(1)>';
const LARGE_ROWS = 4_000_000;
const FILES = {
  'japanese.csv': iconv.encode(`天気,気温,分類\n${'晴れ,30,外出\n雨,12,在宅\n'.repeat(6)}`, 'shiftjis'),
  'dirty.csv': 'x,label\n1,saved\n2,saved\n8,also\n9,also\n',
  'ragged.csv': `x,label\n${'1,a\n2,b\n3,a\n4,b\n'.repeat(6)}5,a,extra\nsix,b\n`,
  'towns.csv': `town,label\n${Array.from({ length: 240 }, (_, row) => `town-${row % 40},k${row % 2}\n`).join('')}`,
  'single.csv': 'x,label\n1,a\n2,a\n',
  'markup.csv': `<b>name</b>,<i>label</i>\n${`${MARKUP},<u>a</u>\n$(bug)</td>,<script>b</script>\n`.repeat(8)}`,
  'large.csv': `x,y,label\n${'1.25,3.5,small\n7.75,9.5,great\n2.25,1.5,small\n6.75,8.5,great\n'.repeat(LARGE_ROWS / 4)}`,
  // Splitting Japanese is slow enough to leave time to cancel.
  'slow.csv': `text,label\n${Array.from({ length: 200_000 }, (_, row) => `${row}${'今日は天気が良いので公園に行きました'.repeat(4)},k${row % 2}\n`).join('')}`,
};

describe('files as people have them', () => {
  let user;
  before(async function () {
    this.timeout(20 * 60_000);
    user = await launch(FILES, { helpers: [fileURLToPath(new URL('support/virtual-files', import.meta.url))] });
  });
  afterEach(() => user.tidy());
  after(() => user?.close());

  async function acceptDefaults(name) {
    await user.pick('Which column');
    await user.pick('Which variant');
    return user.panel(`of ${name}`);
  }

  it('leads from a Shift_JIS error, through the picker, to the right model', async () => {
    await user.open('japanese.csv');
    await user.run('Train Naive Bayes');
    await user
      .notification('japanese.csv, line 1: This line is not valid UTF-8')
      .getByRole('button', { name: 'Choose Encoding…' })
      .click();
    await user.pick('How was the file saved?', 'Shift JIS');
    const report = await acceptDefaults('japanese.csv');
    assert.deepEqual(
      (await rowsOf(report, 'Classes')).map((row) => row.split(' ', 2).join()),
      ['在宅,6', '外出,6'],
    );
    await tab(report, 'File');
    assert.equal(await report.getByRole('combobox', { name: 'Encoding' }).inputValue(), 'shiftjis');
    assert.equal((await rowsOf(report, 'Preview'))[0], '2 外出 晴れ 30');
  });

  it('reads a dirty tab as it is on screen', async () => {
    await user.open('dirty.csv');
    await user.typeAtEnd('20,typed');
    await user.run('Train Naive Bayes');
    assert.match((await rowsOf(await acceptDefaults('dirty.csv'), 'Classes'))[2], /^typed 1 /);
    assert.equal(user.read('dirty.csv'), FILES['dirty.csv']);
  });

  it('reads an untitled tab', async () => {
    await user.find('>New Untitled Text File', 'Untitled');
    await user.picker.getByRole('option', { name: /^File: New Untitled/ }).click();
    await user.typeAtEnd('x,label\n1,a\n2,a\n8,b');
    await user.run('Train Naive Bayes');
    assert.equal((await rowsOf(await acceptDefaults('Untitled-1'), 'Classes')).length, 2);
  });

  it('reads and writes a file that is not on disk', async () => {
    await user.run('Open a Virtual Table');
    await user.page.locator('.tab.active', { hasText: 'virtual.csv' }).waitFor();
    await user.run('Train Naive Bayes');
    const report = await acceptDefaults('virtual.csv');
    await tab(report, 'Rows');
    await shows(report.locator('#row-2'), /^4\s+high/);
  });

  it('skips bad rows at a click, and puts notes in the Problems panel', async () => {
    await user.open('ragged.csv');
    await user.run('Train Naive Bayes');
    await user.pick('Which column');
    await user.pick('Which variant');
    await user.notification('ragged.csv, line 26').getByRole('button', { name: 'Skip Bad Rows' }).click();
    const report = await user.panel('25 rows of ragged.csv');
    await tab(report, 'File');
    assert.deepEqual(await rowsOf(report, 'Lines skipped'), ['extra cells 1 Line 26']);
    await user.run('Problems: Focus on Problems View');
    await shows(user.treeItem(/1 cell with no number/), /Ln 27/);
    await user.run('View: Toggle Panel Visibility');
  });

  it('says why it cannot train, and writes nothing', async () => {
    await user.open('single.csv');
    await user.run('Train Naive Bayes');
    await user.pick('Which column', 'label');
    await user.pick('Which variant');
    await user.notification('has only one class, "a"').waitFor();
    assert.ok(!user.has('single.bayes.json'));
  });

  it('shows markup as text', async () => {
    const report = await user.train('markup.csv');
    assert.ok((await rowsOf(report, 'Parameters of <b>name</b>')).some((row) => row.startsWith(MARKUP)));
    for (const name of ['Model', 'Rows', 'Evaluation', 'What if', 'Settings', 'File']) {
      await tab(report, name);
      await shows(report.locator('main'), /<u>a<\/u>|<b>name<\/b>/);
      assert.equal(await report.locator('body :is(img, b, i, u, script)').count(), 0);
    }
  });

  it('copies all of a table that is cut short, and moves through it with the arrow keys', async () => {
    const report = await user.train('towns.csv', { target: 'label', variant: 'Categorical' });
    const table = report.getByRole('table', { name: 'Parameters of town' });
    const cells = table.getByRole('button');
    const copy = report.getByRole('article').getByRole('button', { name: 'Copy as CSV' });
    assert.equal((await rowsOf(report, 'Parameters of town')).length, 8);
    await cells.first().click();
    for (const key of ['ArrowDown', 'ArrowRight', 'Enter']) await user.page.keyboard.press(key);
    await shows(cells.nth(3), /\/ \(120 \+ 40\)/);
    await user.page.keyboard.press('Tab');
    await copy.and(report.locator(':focus')).click();
    await eventually(async () => assert.equal((await user.clipboard()).match(/^town-\d+,/gm).length, 40));
  });

  it('trains on a file over 50 MB, and pages to its last row', async () => {
    const report = await user.train('large.csv', { target: 'label' });
    assert.match((await rowsOf(report, 'Classes'))[0], /^great 2,000,000 /);
    await tab(report, 'Rows');
    await report.getByRole('grid').press('End');
    await shows(report.locator(`#row-${LARGE_ROWS - 1}`), new RegExp(`^${LARGE_ROWS + 1}\\s+great`));
  });

  it('cancels, and leaves no file', async () => {
    await user.rightClick('slow.csv', 'Train Naive Bayes');
    await user.pick('Which column');
    await user.pick('Which variant');
    await user.notification('Training on slow.csv').getByRole('button', { name: 'Cancel' }).click();
    await eventually(() => !readdirSync(user.workspace).some((name) => name.endsWith('.tmp')));
    assert.ok(!user.has('slow.bayes.json'));
  });
});
