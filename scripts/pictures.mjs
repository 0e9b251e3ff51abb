// Draws the icon, and takes the screenshots of the README and the walkthrough in a real VS Code.
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { launch } from '../test/editor/support/launch.mjs';
import { tab } from '../test/editor/support/user.mjs';
import { ROOT } from './tools.mjs';

const SAMPLES = ['penguins.csv', 'penguins-new.csv'];
const user = await launch(
  Object.fromEntries(SAMPLES.map((name) => [name, readFileSync(join(ROOT, 'media', 'samples', name))])),
);
const { page } = user;

async function shoot(target, path, options) {
  await page.mouse.move(0, 0);
  await sleep(800);
  await target.screenshot({ path: join(ROOT, path), ...options });
}

try {
  const report = await user.train('penguins.csv');
  await user.showSidebar();
  await user
    .treeItem(/^bill_length_mm/)
    .locator('.monaco-tl-twistie')
    .click();
  await report.getByRole('tab', { name: 'Model' }).click();
  const { x, y } = await page.locator('.editor-group-container').last().boundingBox();
  await page.mouse.move(x, y + 400);
  await page.mouse.down();
  await page.mouse.move(x - 310, y + 400, { steps: 5 });
  await page.mouse.up();
  await shoot(page, 'docs/report.png');

  await user.rightClick('penguins-new.csv', 'Predict with Naive Bayes');
  await user.panel('for penguins-new.csv');
  await user.run('Join All Editor Groups');
  await page.setViewportSize({ width: 1180, height: 690 });
  for (const [theme, name] of [
    ['Dark Modern', 'dark'],
    ['Light Modern', 'light'],
  ]) {
    await user.theme(theme);
    const picture = (panel, step) => shoot(panel.locator('body'), `media/walkthrough/${step}-${name}.png`);
    await page.locator('.tab', { hasText: 'Predictions' }).click();
    const predictions = await user.panel('for penguins-new.csv');
    await predictions.getByRole('grid').press('Home');
    await picture(predictions, 'predict');
    await page.locator('.tab', { hasText: 'penguins.bayes.json' }).click();
    const shown = await user.panel('of penguins.csv');
    for (const [view, step] of [
      ['Model', 'train'],
      ['Evaluation', 'evaluate'],
    ]) {
      await tab(shown, view);
      await picture(shown, step);
    }
  }

  await page.goto(`data:image/svg+xml,${encodeURIComponent(readFileSync(join(ROOT, 'scripts', 'icon.svg'), 'utf8'))}`);
  await shoot(page, 'media/icon.png', { omitBackground: true, clip: { x: 0, y: 0, width: 256, height: 256 } });
} finally {
  await user.close();
}
