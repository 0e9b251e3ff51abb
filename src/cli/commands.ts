import { existsSync } from 'node:fs';
import { dirname, isAbsolute, relative, resolve, sep } from 'node:path';
import type { Engine } from '../engine/client';
import { isDataName, modelNameFor } from '../engine/file-names';
import { Problem } from '../engine/problem';
import { isSameFile, writeWhole } from '../engine/whole-file';
import { choicesOf, optionsOf, type ReadingFlags, type TrainingFlags } from './flags';
import { parametersText } from './parameters';
import { withEngine } from './session';
import { evaluationText, notesText, predictionText, trainingText } from './summaries';

const inputOf = (path: string): { name: string; path: string } => ({ name: path, path: resolve(path) });

const refusal = (file: string, what: string): Problem =>
  new Problem({ file, cause: `This is ${what}, and will not be overwritten. Name another file with --out.` });

/** Whether a model names the file as one that it learned from. */
async function learnedFrom(engine: Engine, model: string, file: string): Promise<boolean> {
  const { sources } = await engine.run('outline', { model: inputOf(model) });
  const checks = sources.map(({ path }) => path !== undefined && isSameFile(resolve(dirname(model), path), file));
  return (await Promise.all(checks)).includes(true);
}

export async function train(data: string, flags: TrainingFlags): Promise<void> {
  const out = flags.out ?? modelNameFor(data);
  const options = optionsOf(flags);
  const outline = await withEngine(async (engine) => {
    if (existsSync(out)) {
      if (isDataName(out) || (await isSameFile(out, data))) throw refusal(out, 'a data file');
      const mayReplace = flags.out !== undefined || (await learnedFrom(engine, out, data).catch(() => false));
      if (!mayReplace) throw refusal(out, 'not a model of the same data');
    }
    const path = relative(dirname(resolve(out)), resolve(data));
    const request = {
      data: { input: inputOf(data), choices: choicesOf(flags) },
      target: flags.target,
      options,
      // On Windows, a file on another drive has no relative path.
      sourcePath: isAbsolute(path) ? undefined : path.replaceAll(sep, '/'),
    };
    return writeWhole(resolve(out), out, (destination) => engine.run('train', { ...request, destination }));
  });
  const { target, classes, prior, columns, notes, evaluation, sources } = outline;
  const summary = {
    rows: sources[0].reading.rows,
    target,
    variant: outline.options.variant,
    classes: classes.map(({ name, count }, label) => ({ name, count, prior: prior[label] })),
    columns,
    notes: notes.map(({ text }) => text),
    evaluation,
  };
  process.stdout.write(flags.json ? `${JSON.stringify(summary)}\n` : trainingText(outline, out));
}

export async function predict(
  model: string,
  data: string,
  flags: ReadingFlags & { explain?: boolean; verbatim?: boolean },
): Promise<void> {
  const { out, json, explain, verbatim, keepCase } = flags;
  const request = {
    model: inputOf(model),
    data: { input: inputOf(data), choices: choicesOf(flags) },
    json,
    explain,
    verbatim,
    keepCase,
  };
  const summary = await withEngine(async (engine) => {
    if (out === undefined) return engine.run('predict', request);
    if (existsSync(out)) {
      if (await isSameFile(out, model)) throw refusal(out, 'the model');
      if ((await isSameFile(out, data)) || (await learnedFrom(engine, model, out))) throw refusal(out, 'a data file');
    }
    return writeWhole(resolve(out), out, (destination) => engine.run('predict', { ...request, destination }));
  });
  process.stderr.write(predictionText(summary, out));
}

export async function evaluate(model: string, data: string, flags: ReadingFlags): Promise<void> {
  const request = {
    model: inputOf(model),
    data: { input: inputOf(data), choices: choicesOf(flags) },
    keepCase: flags.keepCase,
  };
  const { evaluation, notes, classes } = await withEngine((engine) => engine.run('evaluate', request));
  const summary = { ...evaluation, classes, notes: notes.map(({ text }) => text) };
  process.stdout.write(
    flags.json ? `${JSON.stringify(summary)}\n` : evaluationText(evaluation!, classes) + notesText(notes),
  );
}

export async function inspect(model: string): Promise<void> {
  process.stdout.write(parametersText(await withEngine((engine) => engine.run('load', { model: inputOf(model) }))));
}
