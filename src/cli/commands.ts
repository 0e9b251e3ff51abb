import { existsSync } from 'node:fs';
import { resolve } from 'node:path';
import type { SqlDialect } from '../bayes/formula';
import type { Outline } from '../bayes/outline';
import { modelNameFor } from '../engine/file-names';
import { Problem } from '../engine/problem';
import type { Data } from '../engine/reading/table';
import { isSameFile, writeWhole } from '../engine/whole-file';
import { choicesOf, optionsOf, type ReadingFlags, type TrainingFlags } from './flags';
import { parametersText } from './parameters';
import { checkModelPath, inputOf, isAmong, pathFrom, refusal, sourcesOf } from './paths';
import { withEngine } from './session';
import { evaluationText, notesText, predictionText, trainingJson, trainingText } from './summaries';

const dataOf = (path: string, flags: ReadingFlags): Data => ({ input: inputOf(path), choices: choicesOf(flags) });

function printModel(outline: Outline, out: string, { json }: ReadingFlags): void {
  process.stdout.write(json ? trainingJson(outline) : trainingText(outline, out));
}

export async function train(data: string[], flags: TrainingFlags): Promise<void> {
  const out = flags.out ?? modelNameFor(data[0]);
  const files = data.map((path) => ({ data: dataOf(path, flags), path: pathFrom(out, path) }));
  const request = { files, target: flags.target, options: optionsOf(flags) };
  const outline = await withEngine(async (engine) => {
    await checkModelPath(out, data);
    if (flags.out === undefined && existsSync(out)) {
      for (const source of await sourcesOf(engine, out).catch(() => [undefined]))
        if (!(await isAmong(source, data)))
          throw new Problem({
            file: out,
            cause: 'This is not a model of just this data. To replace it, or to write another file, use --out.',
          });
    }
    return writeWhole(resolve(out), out, (destination) => engine.run('train', { ...request, destination }));
  });
  printModel(outline, out, flags);
}

export async function update(model: string, data: string, flags: ReadingFlags): Promise<void> {
  const { out = model, keepCase } = flags;
  const outline = await withEngine(async (engine) => {
    const sources = await sourcesOf(engine, model);
    await checkModelPath(out, [...sources, data]);
    const earlierPaths = sources.map((source) => source && pathFrom(out, source));
    const request = {
      model: inputOf(model),
      data: dataOf(data, flags),
      path: pathFrom(out, data),
      earlierPaths,
      keepCase,
    };
    return writeWhole(resolve(out), out, (destination) => engine.run('update', { ...request, destination }));
  });
  printModel(outline, out, flags);
}

export async function predict(
  model: string,
  data: string,
  flags: ReadingFlags & { explain?: boolean; verbatim?: boolean },
): Promise<void> {
  const { out, json, explain, verbatim, keepCase } = flags;
  const request = { model: inputOf(model), data: dataOf(data, flags), json, explain, verbatim, keepCase };
  const summary = await withEngine(async (engine) => {
    if (out === undefined) return engine.run('predict', request);
    if (existsSync(out)) {
      if (await isSameFile(out, model)) throw refusal(out, 'the model');
      if (await isAmong(out, [data, ...(await sourcesOf(engine, model))])) throw refusal(out, 'a data file');
    }
    return writeWhole(resolve(out), out, (destination) => engine.run('predict', { ...request, destination }));
  });
  process.stderr.write(predictionText(summary, out));
}

export async function evaluate(model: string, data: string, flags: ReadingFlags): Promise<void> {
  const request = { model: inputOf(model), data: dataOf(data, flags), keepCase: flags.keepCase };
  const { evaluation, notes, classes } = await withEngine((engine) => engine.run('evaluate', request));
  const summary = { ...evaluation, classes, notes: notes.map(({ text }) => text) };
  process.stdout.write(
    flags.json ? `${JSON.stringify(summary)}\n` : evaluationText(evaluation!, classes) + notesText(notes),
  );
}

export async function inspect(model: string): Promise<void> {
  process.stdout.write(parametersText(await withEngine((engine) => engine.run('load', { model: inputOf(model) }))));
}

export async function exportSql(model: string, { sql, table }: { sql: SqlDialect; table: string }): Promise<void> {
  process.stdout.write(await withEngine((engine) => engine.run('sql', { model: inputOf(model), dialect: sql, table })));
}
