import assert from 'node:assert/strict';
import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { ROOT, run } from '../../scripts/tools.mjs';
import { freshFolder, sample } from './support.mjs';

describe('the packed tarball', () => {
  it('installs elsewhere as a command that trains and predicts', () => {
    const cwd = freshFolder();
    const npm = (...parameters) =>
      run(process.execPath, [process.env.npm_execpath, ...parameters], { cwd, stdio: 'pipe', encoding: 'utf8' }).stdout;
    writeFileSync(join(cwd, 'package.json'), '{}');
    for (const name of ['play-tennis', 'play-tennis-new']) writeFileSync(join(cwd, `${name}.csv`), sample(name));
    npm('install', '--offline', '--no-audit', npm('pack', '--silent', ROOT).trim());
    npm('exec', '--offline', '--', 'naive-bayes', 'train', 'play-tennis.csv', '--variant', 'categorical');
    const predicted = npm(
      'exec',
      '--offline',
      '--',
      'naive-bayes',
      'predict',
      'play-tennis.bayes.json',
      'play-tennis-new.csv',
    );
    assert.match(predicted, /^sunny,cool,high,strong,no,0\.720067,0\.279933,$/m);
  });
});
