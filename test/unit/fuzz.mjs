// Damages tables and models at random. For a long run: node --import tsx test/unit/fuzz.mjs MINUTES
import assert from 'node:assert/strict';
import { pathToFileURL } from 'node:url';
import fc from 'fast-check';
import { VARIANTS } from '../../src/bayes/variants.ts';
import {
  assertClose,
  inputOf,
  mixedTable,
  predict,
  predictTable,
  probabilitiesOf,
  run,
  sample,
  train,
} from './support.mjs';

const TABLES = [mixedTable(24), sample('play-tennis'), mixedTable(3).replaceAll(',', '\t'), 'x z y\n1 2 a\n3 4.5 b\n'];
const PIECES = [
  '"',
  '""',
  ',',
  ';',
  '\t',
  ' ',
  '\n',
  '\r',
  '\0',
  '-',
  '0',
  '9e307',
  '1e-320',
  '#',
  '```',
  'sep=;\n',
  '\ufeff',
  '猫',
  'null',
  '[]',
];
const mutation = fc.tuple(
  fc.nat(100_000),
  fc.oneof(fc.nat(3), fc.nat(2000)),
  fc.oneof(fc.constantFrom('', ...PIECES), fc.constantFrom(...PIECES), fc.uint8Array({ maxLength: 2 })),
);
const mutations = fc.array(mutation, { maxLength: 6 });

function mutate(content, changes) {
  return changes.reduce((bytes, [place, removed, added]) => {
    const at = place % (bytes.length + 1);
    return Buffer.concat([bytes.subarray(0, at), Buffer.from(added), bytes.subarray(at + removed)]);
  }, Buffer.from(content));
}

/** Our messages are sentences; those of a crash in JavaScript end without a full stop. */
const plainly = (job) =>
  job.catch((error) => {
    assert.match(error.data?.cause ?? error.stack, /^["A-Z].*\.$/s);
    assert.doesNotMatch(error.message, /undefined|\bNaN\b/);
  });

async function use(model, content, crew) {
  for (const shares of probabilitiesOf((await plainly(predict(model, content, { crew }))) ?? []))
    assertClose(
      shares.reduce((a, b) => a + b),
      1,
    );
  await plainly(predictTable(model, content, { crew }));
  await plainly(run('outline', { model: model.input }));
}

export function fuzz(parameters) {
  const parts = [
    fc.constantFrom(...TABLES),
    fc.constantFrom(...VARIANTS),
    fc.integer({ min: 1, max: 3000 }),
    fc.boolean(),
  ];
  const property = fc.asyncProperty(
    ...parts,
    mutations,
    mutations,
    async (table, variant, pieceBytes, skipBadRows, first, second) => {
      const crew = { pieceBytes };
      const model = await plainly(train(mutate(table, first), { variant, crew, choices: { skipBadRows } }));
      if (!model) return;
      await use(model, mutate(table, second), crew);
      await use({ input: inputOf(mutate(model.text, second.slice(0, 1))) }, table, crew);
    },
  );
  return fc.assert(property, parameters);
}

if (import.meta.url === pathToFileURL(process.argv[1]).href) {
  let runs = 0;
  for (const end = Date.now() + 60_000 * process.argv[2]; Date.now() < end; runs += 500)
    await fuzz({ seed: Date.now(), numRuns: 500 });
  console.log(`${runs} cases, no fault.`);
}
