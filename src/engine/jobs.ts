import { closeSync, openSync, writeFileSync } from 'node:fs';
import type { SqlDialect } from '../bayes/formula';
import { isUsed, type Model } from '../bayes/model';
import { ModelError } from '../bayes/model-error';
import { formatModel } from '../bayes/model-file';
import { columnLines, type Outline, outlineOf } from '../bayes/outline';
import { type ColumnView, describeColumns } from '../bayes/parameters';
import type { Source } from '../bayes/provenance';
import { csvOf, markdownOf } from '../csv/small-tables';
import { Crew, type CrewOptions } from './crew';
import { fingerprint, type Input, isSource, snapshot } from './input';
import { loadModel, readModel } from './load-model';
import type { FormatChoices } from './prediction/formats';
import { matchColumns } from './prediction/matching';
import { type Listing, Pager, type PageRow, type RowValues } from './prediction/pager';
import { predict, type PredictionSummary } from './prediction/predict';
import { problemOf } from './problem';
import { checkTrainable, profile, type Profile } from './profile/profile';
import { survey } from './profile/survey';
import type { Data } from './reading/table';
import { scoringQuery } from './sql/query';
import { compare, type Comparison } from './training/compare';
import { inFile, type TrainingFile } from './training/parts';
import { train, type Training } from './training/train';
import { update, type Update } from './training/update';

const INDEX_PIECE_BYTES = 2 ** 20;
const REHEARSAL_BYTES = 2 ** 17;

/** An empty or absent file for the job to write, and the name by which the user knows it. */
export interface Destination {
  path: string;
  name: string;
}

export interface Scoring {
  model: Input;
  data: Data;
  keepCase?: boolean;
}

export interface Jobs {
  profile(request: { data: Data }): Promise<Profile>;
  train(request: Training & { destination: Destination }): Promise<Outline>;
  /** Trains on a small file and keeps nothing, so that the code is compiled when the real request comes. */
  rehearse(request: { data: Data }): Promise<void>;
  update(request: Update & { model: Input; keepCase?: boolean; destination: Destination }): Promise<Outline>;
  /** Without a destination, the output goes to the client. Afterwards, `page` serves the file's rows. */
  predict(
    request: Scoring & FormatChoices & { destination?: Destination },
  ): Promise<PredictionSummary & { listing: Listing }>;
  evaluate(request: Scoring): Promise<PredictionSummary>;
  compare(request: { model: Input; files: TrainingFile[] }): Promise<Comparison[]>;
  /** The share of the model's columns that the file has. */
  fit(request: Scoring): { share: number; outline?: Outline };
  /** Whether a file is still the one that a model learned from. */
  isSource(request: { input: Input; source: Source }): boolean;
  /** Readies `page` for a file. */
  list(request: Scoring): Promise<Listing>;
  page(request: { from: number; count: number }): PageRow[];
  rowAt(request: { line: number }): RowValues | undefined;
  outline(request: { model: Input }): Outline;
  columnLines(request: { model: Input; column: string }): string[];
  load(request: { model: Input }): Model;
  modelBytes(request: { model: Input }): Uint8Array;
  sql(request: { model: Input; dialect: SqlDialect; table: string }): string;
  formatTable(request: { rows: string[][]; as: 'csv' | 'markdown' }): string;
}

export interface Surroundings extends CrewOptions {
  output(bytes: Uint8Array): Promise<void>;
}

function writingTo<T>({ name }: Destination, write: () => T): T {
  try {
    return write();
  } catch (error) {
    throw problemOf(error, name);
  }
}

function save(model: Model, destination: Destination): Outline {
  writingTo(destination, () => writeFileSync(destination.path, formatModel(model), { flush: true }));
  return outlineOf(model);
}

export function createJobs(surroundings: Surroundings): Jobs {
  let pager: Pager | undefined;
  let described: { key: string; model: Model; views: ColumnView[] } | undefined;

  async function withCrew<T>(data: Data, work: (crew: Crew) => Promise<T>): Promise<T> {
    const crew = new Crew(surroundings);
    try {
      crew.prepareFor(snapshot(data.input).size);
      return await inFile(data, () => work(crew));
    } finally {
      crew.dismiss();
    }
  }

  function modelFor({ model: input, keepCase }: Omit<Scoring, 'data'>): Model {
    const model = loadModel(input);
    model.options.keepCase ||= keepCase ?? false;
    return model;
  }

  /** The sidebar asks about one model many times in a row. */
  function describe(input: Input): NonNullable<typeof described> {
    const file = snapshot(input);
    const key = `${file.stamp} ${file.size} ${fingerprint(file)}`;
    if (described?.key === key) return described;
    const model = loadModel(input);
    return (described = { key, model, views: describeColumns(model) });
  }

  return {
    profile: ({ data }) =>
      inFile(data, () => {
        const surveyed = survey(data, undefined, true);
        checkTrainable(surveyed.table);
        return profile(surveyed);
      }),

    train: (request) =>
      withCrew(request.files[0].data, async (crew) => save(await train(request, crew), request.destination)),

    async rehearse({ data }) {
      if (snapshot(data.input).size <= REHEARSAL_BYTES) await train({ files: [{ data }], options: {} }, new Crew());
    },

    update: (request) =>
      withCrew(request.data, async (crew) => save(await update(modelFor(request), request, crew), request.destination)),

    predict: ({ destination, json, explain, verbatim, ...request }) =>
      withCrew(request.data, async (crew) => {
        const model = modelFor(request);
        const match = matchColumns(model, request.data);
        const file = destination && writingTo(destination, () => openSync(destination.path, 'a'));
        const write = (bytes: Uint8Array): void | Promise<void> =>
          destination ? writingTo(destination, () => writeFileSync(file!, bytes)) : surroundings.output(bytes);
        try {
          const { summary, pass } = await predict(model, match, { json, explain, verbatim, write }, crew);
          pager = new Pager(model, match, pass);
          return { ...summary, listing: pager.listing };
        } finally {
          if (destination) writingTo(destination, () => closeSync(file!));
        }
      }),

    evaluate: (request) =>
      withCrew(request.data, async (crew) => {
        const model = modelFor(request);
        return (await predict(model, matchColumns(model, request.data), undefined, crew)).summary;
      }),

    compare: (request) => withCrew(request.files[0].data, (crew) => compare(modelFor(request), request.files, crew)),

    fit(request) {
      let model;
      try {
        model = modelFor(request);
        const { absent } = matchColumns(model, request.data, true);
        return { share: 1 - absent.length / model.columns.filter(isUsed).length, outline: outlineOf(model) };
      } catch (error) {
        // A fault of the data is the user's to hear of; one of this model only means that it does not fit.
        if (model && !(error instanceof ModelError)) throw problemOf(error, request.data.input.name);
        return { share: 0, outline: model && outlineOf(model) };
      }
    },

    list: (request) =>
      withCrew(request.data, async (crew) => {
        const model = modelFor(request);
        const match = matchColumns(model, request.data);
        const { table } = match.survey;
        crew.stage('Finding rows', 1);
        pager = new Pager(
          model,
          match,
          await crew.pass('index', table, undefined, { consume() {}, pieceBytes: INDEX_PIECE_BYTES }),
        );
        return pager.listing;
      }),

    isSource: ({ input, source }) => isSource(snapshot(input), source),

    page: ({ from, count }) => pager?.page(from, count) ?? [],
    rowAt: ({ line }) => pager?.rowAt(line),

    load: ({ model }) => loadModel(model),
    modelBytes: ({ model }) => readModel(model),
    sql: ({ model, dialect, table }) => scoringQuery(loadModel(model), dialect, table),
    formatTable: ({ rows, as }) => (as === 'csv' ? csvOf(rows) : markdownOf(rows)),

    outline({ model: input }) {
      const { model, views } = describe(input);
      return outlineOf(model, views);
    },

    columnLines({ model: input, column }) {
      const { model, views } = describe(input);
      const view = views.find((candidate) => candidate.column.name === column);
      return view ? columnLines(view, model.classes.length) : [];
    },
  };
}
