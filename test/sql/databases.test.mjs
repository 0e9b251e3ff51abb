import assert from 'node:assert/strict';
import { once } from 'node:events';
import { chmodSync, mkdtempSync, rmSync } from 'node:fs';
import { createServer } from 'node:net';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { condaProgram, run } from '../../scripts/tools.mjs';
import { run as runJob, train } from '../unit/support.mjs';
import { itScoresAsWeDo } from './cases.mjs';

const INSTALL_MILLISECONDS = 20 * 60_000;
const TABLE = '"my ""data"""';
const TYPES = { text: 'TEXT', number: 'FLOAT8', boolean: 'BOOLEAN' };

const definition = (columns) =>
  `CREATE TEMPORARY TABLE ${TABLE} (${columns.map(([name, type]) => `"${name.replaceAll('"', '""')}" ${TYPES[type]}`)});`;

const output = (program, parameters, input) =>
  run(program, parameters, { input, stdio: 'pipe', encoding: 'utf8', maxBuffer: 2 ** 28 }).stdout;

describe('the exported query on DuckDB', () => {
  let duckdb;
  before(function () {
    this.timeout(INSTALL_MILLISECONDS);
    duckdb = condaProgram('duckdb', 'duckdb', ['duckdb-cli']);
  });
  it('stops if unnamed columns are numbered from 0', async () => {
    const model = await train('1,5,a\n2,7,b\n');
    const query = (await runJob('sql', { model: model.input, dialect: 'duckdb', table: 't' })).result;
    assert.throws(
      () => output(duckdb, ['-bail'], `CREATE TABLE t (column0 INT, column1 INT, column2 TEXT);\n${query};`),
      /numbered_from_1/,
    );
  });
  itScoresAsWeDo('duckdb', ({ path, columns, query }) => {
    const load = `COPY ${TABLE} FROM '${path}' (AUTO_DETECT false, HEADER false, ESCAPE '"');`;
    return JSON.parse(output(duckdb, ['-bail', '-json'], `${definition(columns)}\n${load}\n${query};`));
  });
});

describe('the exported query on PostgreSQL', () => {
  // The server refuses to run as root. For root it runs as nobody, from a copy that nobody can read.
  const isRoot = process.getuid?.() === 0;
  let folder, program, port, stop;

  before(async function () {
    this.timeout(INSTALL_MILLISECONDS);
    folder = mkdtempSync(join(isRoot ? '/tmp' : tmpdir(), 'naive-bayes-'));
    if (isRoot) chmodSync(folder, 0o1777);
    program = (name) => condaProgram(name, isRoot ? join(folder, 'programs') : 'postgresql', ['postgresql']);
    const listener = createServer().listen(0, '127.0.0.1');
    await once(listener, 'listening');
    ({ port } = listener.address());
    listener.close();
    const control = (name, ...parameters) =>
      run(program(name), ['-D', join(folder, 'data'), ...parameters], {
        cwd: folder,
        stdio: ['ignore', 'ignore', 'inherit'],
        ...(isRoot && { uid: 65534, gid: 65534 }),
      });
    control('initdb', '--username=test', '--auth=trust', '--encoding=UTF8', '--no-locale', '--no-sync');
    control('pg_ctl', 'start', '--log', 'server.log', '-o', `-p ${port} -h 127.0.0.1 -c unix_socket_directories=`);
    stop = () => control('pg_ctl', 'stop', '--mode=immediate');
  });
  after(() => {
    stop?.();
    rmSync(folder, { recursive: true, force: true });
  });

  itScoresAsWeDo('postgres', ({ path, columns, query }) => {
    const address = `postgresql://test@127.0.0.1:${port}/postgres?client_encoding=utf8`;
    const script = `${definition(columns)}\n\\copy ${TABLE} FROM '${path}' CSV\nSELECT json_agg(answer) FROM (\n${query}) AS answer;`;
    return JSON.parse(output(program('psql'), ['-XqAt', '-v', 'ON_ERROR_STOP=1', address], script));
  });
});
