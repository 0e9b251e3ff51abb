// Times in a real VS Code, from the last keystroke or click.
import assert from 'node:assert/strict';
import { appendFileSync, copyFileSync, readdirSync, readFileSync, rmSync, statSync } from 'node:fs';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { ROOT, VSIX } from '../scripts/tools.mjs';
import { launch } from '../test/editor/support/launch.mjs';
import { shows } from '../test/editor/support/user.mjs';
import { median, startTable, timeCommand } from './measure.mjs';
import { CELLS, MIXED, NUMBERS, repeated, TEXTS, write } from './tables.mjs';

const TURNS = 5;
const SETTLE_MILLISECONDS = 1000;
const TABLES = {
  'small.csv': { ...MIXED, rows: 1000 },
  'census.csv': {
    name: 'census',
    rows: 32_561,
    classes: 2,
    columns: [...repeated(6, CELLS.number(Math.round)), ...repeated(8, CELLS.category(12))],
  },
  'numbers.csv': NUMBERS,
  'words.csv': { ...TEXTS, name: 'vocabulary', columns: [CELLS.text(200_000, 60)] },
};

/** The clock that Node, the workbench and its frames share. */
const now = () => performance.timeOrigin + performance.now();

/** Runs in the workbench: notes each input, and the first frame after it in which the targets or a column are shown. */
function watchWorkbench() {
  const clock = () => performance.timeOrigin + performance.now();
  for (const event of ['keydown', 'mouseup']) addEventListener(event, () => (window.times = { input: clock() }), true);
  const look = () => {
    const picker = document.querySelector('.quick-input-widget');
    if (picker?.style.display !== 'none' && picker?.querySelector('input').placeholder.startsWith('Which column'))
      window.times.targets ??= clock();
    if (document.querySelector('.sidebar [role=treeitem][aria-label^=Priors]')) window.times.tree ??= clock();
  };
  window.times = {};
  new MutationObserver(look).observe(document.body, { subtree: true, childList: true, attributes: true });
}

/** Runs in a panel, whose body is empty until the report is in it. */
const paintTime = () =>
  new Promise((resolve) =>
    new PerformanceObserver((list) => {
      const [paint] = list.getEntriesByName('first-contentful-paint');
      if (paint) resolve(performance.timeOrigin + paint.startTime);
    }).observe({ type: 'paint', buffered: true }),
  );

/** Runs in a panel: the time from each keystroke in a number field until the answer is laid out. */
async function whatIfTimes() {
  const field = document.querySelector('input[type=number]');
  const times = [];
  for (let value = 0; value < 30; value++) {
    await new Promise(requestAnimationFrame);
    const start = performance.now();
    const changed = new Promise((resolve) =>
      new MutationObserver(resolve).observe(document.querySelector('.reasons'), { subtree: true, characterData: true }),
    );
    field.value = value;
    field.dispatchEvent(new Event('input'));
    await changed;
    document.body.getBoundingClientRect();
    times.push(performance.now() - start);
  }
  return times;
}

/** Runs in a panel: the time from each jump of the scroll bar until its rows are in. */
async function pageTimes() {
  const grid = document.querySelector('.grid');
  const times = [];
  for (let jump = 1; jump <= 30; jump++) {
    const [start, before] = [performance.now(), grid.querySelector('tbody tr').id];
    grid.scrollTop = ((jump * 0.618) % 1) * grid.scrollHeight;
    do await new Promise(requestAnimationFrame);
    while (grid.querySelector('tbody tr').id === before || grid.textContent.includes('…'));
    times.push(performance.now() - start);
    await new Promise((resolve) => setTimeout(resolve, 100));
  }
  return times;
}

async function measure(user, print, extra) {
  const { page } = user;
  const times = () => page.evaluate(() => window.times);
  async function longestPause() {
    await user.run('Report the Longest Pause');
    const message = page.locator('.statusbar').getByText('Longest pause');
    const pause = Number(/\d+/.exec(await shows(message, /\d/)));
    await message.waitFor({ state: 'hidden' });
    return pause;
  }
  const show = async (what, all) =>
    print(what, ...[median(all), Math.max(...all), await longestPause()].map((time) => `${Math.round(time)} ms`));
  const painted = async (panel) => (await panel.evaluate(paintTime)) - (await times()).input;
  async function repeat(what, take) {
    const all = [];
    while (all.length < TURNS) {
      await sleep(SETTLE_MILLISECONDS);
      all.push(await take());
      await user.tidy();
      for (const name of readdirSync(user.workspace)) if (name.endsWith('.bayes.json')) rmSync(user.path(name));
    }
    await show(what, all);
  }
  /** Returns once the last Enter has been pressed. */
  async function startTraining(name) {
    await user.rightClick(name, 'Train Naive Bayes');
    await user.pick('Which column');
    await sleep(SETTLE_MILLISECONDS);
    await user.pick('Which variant');
  }
  async function activation() {
    // The list draws only the rows that are in view.
    const viewport = page.viewportSize();
    await page.setViewportSize({ ...viewport, height: 2000 });
    await user.run('Developer: Show Running Extensions');
    await page.locator('.runtime-extensions-editor .extension', { hasText: 'probe' }).waitFor();
    const [text] = await page
      .locator('.runtime-extensions-editor .extension', { hasText: 'Naive Bayes' })
      .allInnerTexts();
    await page.setViewportSize(viewport);
    await user.tidy();
    return text && Number(/Activation: (\d+)ms/.exec(text)[1]);
  }

  await page.evaluate(watchWorkbench);
  await longestPause();
  assert.equal(await activation(), undefined, 'The extension is active at start-up.');
  // VS Code's own extensions have started by now.
  await longestPause();
  await repeat('Targets of a 1 GB file; the first time includes activation', async () => {
    await user.rightClick('gigabyte.csv', 'Train Naive Bayes');
    await user.choices('Which column');
    const { input, targets } = await times();
    return targets - input;
  });
  await show('Activation', [await activation()]);

  for (const [what, name] of [
    ['1,000 rows', 'small.csv'],
    ['32,561 rows of 14 columns', 'census.csv'],
    ...(extra ? [[extra, 'extra.csv']] : []),
  ]) {
    await repeat(`Train and paint the report, ${what}`, async () => {
      await startTraining(name);
      return painted(await user.panel(`of ${name}`));
    });
  }
  await repeat('Default training on 2M rows, in the editor', async () => {
    await startTraining('numbers.csv');
    const { input } = await times();
    while (!user.has('numbers.bayes.json')) await sleep(10);
    const end = now();
    await user.panel('of numbers.csv');
    return end - input;
  });
  await repeat('The same on the command line', () => 1000 * timeCommand('train', user.path('numbers.csv')).seconds);
  await repeat('Cancel, until the temporary file is gone', async () => {
    await startTraining('gigabyte.csv');
    await user.notification('Training on').getByRole('button', { name: 'Cancel' }).click();
    while (readdirSync(user.workspace).some((name) => name.endsWith('.tmp'))) await sleep(2);
    return now() - (await times()).input;
  });

  await startTraining('numbers.csv');
  await user.panel('of numbers.csv');
  await user.rightClick('numbers.csv', 'Predict with Naive Bayes');
  const predictions = await user.panel('for numbers.csv');
  await shows(predictions.locator('#row-0'), /%/);
  await show('A page of 2M predictions', await predictions.evaluate(pageTimes));
  await predictions.getByRole('grid').press('Home');
  await predictions.getByRole('button', { name: 'What if…' }).click();
  await show('A what-if change, 20 columns', await predictions.evaluate(whatIfTimes));
  await user.tidy();
  rmSync(user.path('numbers.bayes.json'));

  const words = timeCommand(
    'train',
    user.path('words.csv'),
    '--variant',
    'multinomial',
    '--out',
    user.path('words.json'),
  );
  assert.match(words.stdout, /Saved/);
  // A further line end makes it a file that the engine has not seen.
  async function freshModel() {
    appendFileSync(user.path('words.json'), '\n');
    copyFileSync(user.path('words.json'), user.path('words.bayes.json'));
    await sleep(SETTLE_MILLISECONDS);
  }
  await repeat('Open the report of a model of 200,000 words', async () => {
    await freshModel();
    await user.find('words.bayes.json', 'words.bayes.json');
    await page.keyboard.press('Enter');
    return painted(await user.panel('of words.csv'));
  });
  await repeat('Show that model in the sidebar', async () => {
    await user.run('File: Focus on Files Explorer');
    await freshModel();
    await page.getByRole('tab', { name: 'Naive Bayes' }).click();
    await user.treeItem(/^Priors/).waitFor();
    const { input, tree } = await times();
    return tree - input;
  });
}

/** `extra` is the path of a further table to train on. */
export async function editor(extra) {
  const paths = Object.entries(TABLES).map(([name, table]) => [name, write(table)]);
  const user = await launch({}, { helpers: [join(ROOT, 'bench', 'probe')] });
  try {
    for (const [name, path] of extra ? [...paths, ['extra.csv', extra]] : paths) copyFileSync(path, user.path(name));
    const numbers = readFileSync(user.path('numbers.csv'));
    const body = numbers.subarray(numbers.indexOf('\n') + 1);
    for (const part of [numbers, body, body]) appendFileSync(user.path('gigabyte.csv'), part);
    await measure(user, startTable('In the editor', 'Step', 'Median', 'Slowest', 'Longest pause of the host'), extra);
    console.log(`\nThe package is ${Math.round(statSync(VSIX).size / 1000)} KB.`);
  } finally {
    await user.close();
  }
}
