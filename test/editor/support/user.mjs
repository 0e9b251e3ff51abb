import assert from 'node:assert/strict';
import { existsSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';

/** Retries a check until it gives something, or stops throwing. */
export async function eventually(check, seconds = 20) {
  for (const end = Date.now() + seconds * 1000; ; await sleep(50)) {
    try {
      const result = await check();
      if (result !== false) return result;
      throw new Error(`Never true: ${check}`);
    } catch (error) {
      if (Date.now() > end) throw error;
    }
  }
}

/** Waits until an element's text matches, and returns it. */
export const shows = (element, pattern) =>
  eventually(async () => {
    const text = (await element.innerText()).trim();
    assert.match(text, pattern);
    return text;
  });

export const tab = (panel, name) => panel.getByRole('tab', { name, exact: true }).click();

/** The rows of a panel's table, each with single spaces between its cells. */
export async function rowsOf(panel, name) {
  const rows = panel.getByRole('table', { name, exact: true }).locator('tbody tr');
  await rows.first().waitFor();
  return (await rows.allInnerTexts()).map((text) => text.replace(/\s+/g, ' ').trim());
}

/** What a person does in VS Code, by keyboard and mouse. */
export class User {
  constructor(page, workspace, close) {
    Object.assign(this, { page, workspace, close });
    this.picker = page.locator('.quick-input-widget');
  }

  path = (name) => join(this.workspace, name);
  has = (name) => existsSync(this.path(name));
  read = (name) => readFileSync(this.path(name), 'utf8');

  /** Types into the palette, and waits for the match to be first; Enter is left to the caller. */
  async find(text, match) {
    // Keys pressed inside a webview reach the workbench late.
    await this.page.locator('.part.statusbar').click({ position: { x: 500, y: 10 } });
    await eventually(async () => {
      await this.page.keyboard.press('F1');
      await this.picker.locator('input').fill(text, { timeout: 2000 });
      await this.picker.locator('.monaco-list-row.focused', { hasText: match }).waitFor({ timeout: 2000 });
    });
  }

  async run(command) {
    await this.find(`>${command}`, command);
    await this.page.keyboard.press('Enter');
  }

  async open(name) {
    await this.find(name, name);
    await this.page.keyboard.press('Enter');
    await this.page.locator('.tab.active', { hasText: name }).first().waitFor();
  }

  async typeAtEnd(text) {
    await this.page.locator('.editor-instance .view-lines').first().click();
    await this.page.keyboard.press(process.platform === 'darwin' ? 'Meta+ArrowDown' : 'Control+End');
    await this.page.keyboard.type(text);
    await this.page.locator('.tab.active.dirty').waitFor();
  }

  clipboard = () => this.page.evaluate(() => navigator.clipboard.readText());

  /** Waits for a quick pick, and returns its rows' texts. */
  async choices(placeholder) {
    await this.picker.getByPlaceholder(placeholder).waitFor();
    await this.picker.locator('.monaco-list-row.focused').waitFor();
    return this.picker.locator('.monaco-list-row').allInnerTexts();
  }

  /** Accepts a quick pick's first item, or the first that matches a text. */
  async pick(placeholder, text) {
    await this.choices(placeholder);
    if (text) {
      await this.picker.locator('input').fill(text);
      await this.picker.locator('.monaco-list-row.focused', { hasText: text }).waitFor();
    }
    await this.page.keyboard.press('Enter');
  }

  async train(name, { target, variant } = {}) {
    await this.open(name);
    await this.run('Train Naive Bayes');
    await this.pick('Which column', target);
    await this.pick('Which variant', variant);
    return this.panel(`of ${name}`);
  }

  treeItem = (name) => this.page.getByRole('treeitem', { name }).first();

  async menu(target, item) {
    await target.click({ button: 'right' });
    const entry = this.page.getByRole('menuitem', { name: item });
    await entry.hover();
    await this.page.keyboard.press('Enter');
    await entry.waitFor({ state: 'hidden' });
  }

  async rightClick(name, item) {
    await this.run('File: Focus on Files Explorer');
    await this.menu(this.page.locator('.explorer-folders-view').getByRole('treeitem', { name, exact: true }), item);
  }

  showSidebar = () => this.run('Naive Bayes: Focus on Models View');

  /** The visible page whose heading has the text. */
  panel(heading) {
    return eventually(async () => {
      for (const frame of this.page.frames()) {
        const isIt = await frame
          .locator('body > header, .failure')
          .filter({ hasText: heading })
          .isVisible()
          .catch(() => false);
        if (isIt && (await (await frame.parentFrame().frameElement()).isVisible())) return frame;
      }
      return false;
    }, 60);
  }

  notification = (text) => this.page.locator('.notification-toast', { hasText: text });
  answer = (button) =>
    this.page.locator('.monaco-dialog-box').getByRole('button', { name: button, exact: true }).click();
  cursorIsOn = (line) => this.page.locator('.statusbar').getByText(`Ln ${line},`).waitFor();

  async theme(name) {
    await this.find('>Preferences: Color Theme', 'Color Theme');
    await this.picker.getByRole('option', { name: /^Preferences: Color Theme/ }).click();
    await this.pick(/Color Theme/, name);
    await sleep(700);
  }

  /** Back to an empty window, without saving anything. */
  async tidy() {
    await this.page.keyboard.press('Escape');
    await this.run('Notifications: Clear All Notifications');
    while ((await this.page.locator('.tab').count()) > 0) {
      const before = await this.page.locator('.tab').count();
      await this.run('View: Revert and Close Editor');
      await eventually(async () => (await this.page.locator('.tab').count()) < before);
    }
  }
}
