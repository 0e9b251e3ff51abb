import assert from 'node:assert/strict';
import { spawn, spawnSync } from 'node:child_process';
import { once } from 'node:events';
import { appendFileSync, chmodSync, cpSync, mkdirSync, readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { CLI } from '../../scripts/tools.mjs';
import { Engine } from '../../src/engine/client.ts';
import { dataOf, freshFolder, mixedTable, run, sample, train } from './support.mjs';

/** Signals, permissions and size limits are tested where POSIX has them; elsewhere they are listed as pending. */
const onPosix = process.platform === 'win32' ? it.skip : it;

describe('the command line', () => {
  const large = mixedTable(2000).replace(/\n[^]*/, (rows) => `\n${rows.slice(1).repeat(150)}`);
  let folder;
  const write = (name, content) => writeFileSync(join(folder, name), content);
  const read = (name) => readFileSync(join(folder, name), 'utf8');
  const files = () => readdirSync(folder).sort();
  const cli = (...parameters) => spawnSync(process.execPath, [CLI, ...parameters], { cwd: folder, encoding: 'utf8' });
  const start = (...parameters) => spawn(process.execPath, [CLI, ...parameters], { cwd: folder });

  function assertFails({ status, stderr }, message) {
    assert.equal(status, 1);
    assert.match(stderr, message);
    assert.doesNotMatch(stderr, /\n\s+at /);
  }

  /** Starts a long training over an existing model, and signals it once its temporary file is there. */
  async function interrupt(signal) {
    write('large.csv', large);
    write('old.json', 'the earlier model');
    const child = start('train', 'large.csv', '--out', 'old.json');
    while (!files().some((name) => name.endsWith('.tmp'))) await sleep(2);
    child.kill(signal);
    await once(child, 'exit');
    assert.equal(read('old.json'), 'the earlier model');
  }

  beforeEach(() => {
    folder = freshFolder();
    write('penguins.csv', sample('penguins'));
  });

  it('trains, predicts, evaluates and inspects', () => {
    const trained = JSON.parse(cli('train', 'penguins.csv', '--json').stdout);
    assert.deepEqual([trained.rows, trained.target, trained.classes[0].count], [324, 'species', 143]);
    assert.ok(trained.evaluation.accuracy > 0.95);
    const predicted = cli('predict', 'penguins.bayes.json', 'penguins.csv');
    assert.match(predicted.stdout, /^species,.*,predicted,p_Adelie,p_Chinstrap,p_Gentoo,notes\nAdelie,.*,Adelie,0\.9/);
    assert.match(predicted.stderr, /Accuracy 9\d\.\d% on 324/);
    assert.equal(JSON.parse(cli('evaluate', 'penguins.bayes.json', 'penguins.csv', '--json').stdout).rows, 324);
    assert.match(cli('inspect', 'penguins.bayes.json').stdout, /bill_length_mm[^]*Adelie +142 +38\.\d\d /);
  });

  it('passes every option on', () => {
    const flags =
      '--variant mixed --alpha 0.5 --var-smoothing 0.01 --prior Adelie=0.2 --ignore 2 --kind sex=text --folds 3 --keep-case';
    cli('train', 'penguins.csv', ...flags.split(' '));
    assert.deepEqual(JSON.parse(read('penguins.bayes.json')).options, {
      variant: 'mixed',
      alpha: 0.5,
      varSmoothing: 0.01,
      norm: false,
      prior: [['Adelie', 0.2]],
      kinds: [
        ['sex', 'text'],
        ['island', 'ignored'],
      ],
      keepCase: true,
      folds: 3,
    });
  });

  it('gives a plain message for bad input, and leaves no file', () => {
    write('bad.csv', 'x,label\n1,a\n2,b,c\n3,b\n');
    assertFails(cli('train', 'absent.csv'), /absent\.csv: There is no such file/);
    assertFails(cli('train', 'bad.csv'), /bad\.csv, line 3: .*--skip-bad-rows/);
    assertFails(cli('train', 'penguins.csv', '--target', 'kind'), /no column "kind".*"species"/);
    assertFails(cli('train', 'penguins.csv', '--alpha', '-1'), /Alpha must be/);
    assertFails(cli('inspect', 'penguins.csv'), /penguins\.csv: This is not a Naive Bayes model/);
    assert.deepEqual(files(), ['bad.csv', 'penguins.csv']);
  });

  it("never overwrites data, or another file's model unasked", () => {
    cli('train', 'penguins.csv');
    assert.equal(cli('train', 'penguins.csv').status, 0);
    write('penguins.tsv', sample('play-tennis'));
    write('new.csv', sample('penguins-new'));
    assertFails(cli('train', 'penguins.tsv'), /not a model of just this data/);
    assertFails(cli('train', 'penguins.csv', '--out', 'new.csv'), /a data file/);
    for (const out of ['new.csv', 'penguins.csv'])
      assertFails(cli('predict', 'penguins.bayes.json', 'new.csv', '--out', out), /a data file/);
    assert.deepEqual([read('penguins.csv'), read('new.csv')], [sample('penguins'), sample('penguins-new')]);
  });

  it('updates a model in place or elsewhere, and then guards it from a training on fewer files', () => {
    write('more.csv', sample('penguins').split('\n').slice(0, 11).join('\n'));
    mkdirSync(join(folder, 'models'));
    cli('train', 'penguins.csv');
    cli('update', 'penguins.bayes.json', 'more.csv', '--out', join('models', 'both.json'));
    assert.deepEqual(
      JSON.parse(read('models/both.json')).sources.map(({ path }) => path),
      ['../penguins.csv', '../more.csv'],
    );
    assert.equal(JSON.parse(cli('update', 'penguins.bayes.json', 'more.csv', '--json').stdout).rows, 334);
    appendFileSync(join(folder, 'more.csv'), '\n');
    assertFails(cli('update', 'penguins.bayes.json', 'more.csv'), /could count twice/);
    assertFails(cli('train', 'penguins.csv'), /not a model of just this data/);
    assert.match(cli('train', 'penguins.csv', 'more.csv').stdout, /334 rows of penguins\.csv, more\.csv/);
    assert.match(cli('export', 'penguins.bayes.json', '--sql', 'duckdb', '--table', 'birds').stdout, /FROM "birds"/);
  });

  it('runs two jobs in one folder at once', async () => {
    await Promise.all(['a.json', 'b.json'].map((out) => once(start('train', 'penguins.csv', '--out', out), 'exit')));
    assert.equal(read('a.json'), read('b.json'));
  });

  it('ends quietly when its reader has seen enough', async () => {
    write('large.csv', large);
    cli('train', 'large.csv', '--variant', 'mixed', '--folds', '0');
    const child = start('predict', 'large.bayes.json', 'large.csv');
    let errors = '';
    child.stderr.on('data', (text) => (errors += text));
    child.stdout.once('data', () => child.stdout.destroy());
    assert.deepEqual([(await once(child, 'close'))[0], errors], [0, '']);
  });

  onPosix('cleans up when interrupted', async () => {
    await interrupt('SIGINT');
    assert.deepEqual(files(), ['large.csv', 'old.json', 'penguins.csv']);
  });

  onPosix('cleans up after a killed run', async () => {
    await interrupt('SIGKILL');
    cli('train', 'penguins.csv');
    assert.deepEqual(files(), ['large.csv', 'old.json', 'penguins.bayes.json', 'penguins.csv']);
  });

  onPosix('keeps the earlier file when the new one has no room', () => {
    write('old.json', 'the earlier model');
    const command = [
      '-c',
      'ulimit -f 2; exec "$@"',
      'sh',
      process.execPath,
      CLI,
      'train',
      'penguins.csv',
      '--out',
      'old.json',
    ];
    assertFails(spawnSync('sh', command, { cwd: folder, encoding: 'utf8' }), /old\.json: The file would be larger/);
    assert.deepEqual([files(), read('old.json')], [['old.json', 'penguins.csv'], 'the earlier model']);
  });

  onPosix('says that a folder is read-only', () => {
    // Root may write anywhere, so there the command gives up root's rights, and needs a copy that it can read.
    cpSync(dirname(CLI), folder, { recursive: true });
    for (const path of [dirname(folder), folder]) chmodSync(path, path === folder ? 0o555 : 0o755);
    const asNobody = 'data:text/javascript,try { process.getuid() || process.setuid(65534) } catch {}';
    const result = spawnSync(process.execPath, ['--import', asNobody, 'cli.js', 'train', 'penguins.csv'], {
      cwd: folder,
      encoding: 'utf8',
    });
    chmodSync(folder, 0o755);
    assertFails(result, /penguins\.bayes\.json: Permission is denied/);
  });
});

describe('a job', () => {
  it('stops when its file changes during the read', async () => {
    const path = join(freshFolder(), 'data.csv');
    writeFileSync(path, sample('penguins'));
    const request = {
      model: (await train(sample('penguins'))).input,
      data: { input: { name: 'data.csv', path }, choices: {} },
    };
    const crew = { pieceBytes: 1000, progress: () => appendFileSync(path, '\n') };
    await assert.rejects(run('evaluate', request, crew), /data\.csv: The file changed while/);
  });

  it('ends in a problem when its worker dies', async () => {
    const path = join(freshFolder(), 'dying.js');
    writeFileSync(path, "require('node:worker_threads').parentPort.on('message', () => process.exit(1));");
    await assert.rejects(
      new Engine(path).run('profile', { data: dataOf('x,y\n1,2\n') }),
      /stopped unexpectedly.*try again/,
    );
    const crew = { workerPath: path, threads: 2, pieceBytes: 1000 };
    await assert.rejects(train(sample('penguins'), { crew }), /stopped unexpectedly/);
  });
});
