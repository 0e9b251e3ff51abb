import type { Options, ReadingChoices } from '../bayes/options';
import type { Place } from '../bayes/provenance';
import type { Result } from '../engine/client';
import type { PageRow, RowValues } from '../engine/prediction/pager';
import type { Outcome } from '../engine/problem';

export type { Outcome, PageRow, RowValues };
export type Listing = Result<'list'>;
export type Comparison = Result<'compare'>[number];

export interface Predictions extends Omit<Result<'predict'>, 'listing'> {
  dataName: string;
  outputName: string;
  choices: ReadingChoices;
}

export interface Content {
  modelName: string;
  /** Bytes cross to a page as they are; a long text would hold up the extension host while it is escaped. */
  modelBytes: Uint8Array;
  /** Present in the predictions panel. */
  predictions?: Predictions;
  /** A column to bring into view. */
  reveal?: string;
}

export interface Change {
  options?: Options;
  /** By the file's place among the model's. */
  choices?: Partial<Record<number, ReadingChoices>>;
}

/** All that a page can ask for. It cannot run commands or name files. */
export interface HostFunctions {
  load(): Promise<Content>;
  /** Which of the model's files have changed since it learned from them. */
  changedSources(): Promise<number[]>;
  /** Readies one of them for `page` and `rowAt`. */
  list(source: number): Promise<Listing>;
  page(from: number, count: number): Promise<PageRow[]>;
  rowAt(line: number): Promise<RowValues | undefined>;
  /** With `ifCheap`, a file that takes long to open stays closed. */
  goToLine(place: Place, ifCheap: boolean): Promise<void>;
  /** Trains or predicts again, in place of any earlier call. It ends once the page has the result. */
  redo(change: Change): Promise<void>;
  compare(): Promise<Comparison[]>;
  encodings(): Promise<{ name: string; title: string }[]>;
  copyTable(rows: string[][], as: 'csv' | 'markdown'): Promise<void>;
  act(action: Action): Promise<void>;
}

export type Action = 'predict' | 'update' | 'exportSql' | 'openText' | 'openReport';

/** The same functions as they cross to the page, where a failure is a value. */
export type HostCalls = {
  [Name in keyof HostFunctions]: (
    ...parameters: Parameters<HostFunctions[Name]>
  ) => Promise<Outcome<Awaited<ReturnType<HostFunctions[Name]>>>>;
};

export interface PageFunctions {
  /** Loads the content again. */
  refresh(): Promise<void>;
  reveal(column: string): void;
}
