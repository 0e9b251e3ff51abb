import { createContext } from 'preact';
import { useContext, useEffect, useState } from 'preact/hooks';
import type { Model } from '../bayes/model';
import type { Options, ReadingChoices } from '../bayes/options';
import type { ColumnView } from '../bayes/parameters';
import type { Place } from '../bayes/provenance';
import type { Scorer } from '../bayes/scorer';
import type { Listing, Predictions } from '../editor/protocol';

/** What every part of the page can reach. */
export interface Shared {
  model: Model;
  predictions?: Predictions;
  /** Which of the model's files has its rows listed, and which have changed since it learned from them. */
  source: number;
  changedSources: number[];
  /** The model's options and that file's reading choices, with any change that is still being applied. */
  options: Options;
  choices: ReadingChoices;
  /** These three are worked out when first asked for. */
  scorer(): Scorer;
  views(): ColumnView[];
  listing(): Promise<Listing>;
  /** Runs an action, and shows its failure at the top of the page. */
  attempt(action: Promise<unknown>): void;
  /** Trains or predicts again, with these on top of `options` and `choices`. */
  redo(options?: Partial<Options>, choices?: ReadingChoices): void;
  /** Where a line of a note or an evaluation is. */
  placeOf(line: number): Place;
  goTo(place: Place, ifCheap?: boolean): void;
  /** Shows a row with its reasons. */
  showRow(place: Place): void;
  tryChanges(values: (string | null)[]): void;
}

export const SharedContext = createContext<Shared>(undefined as never);

export const useShared = (): Shared => useContext(SharedContext);

export function once<T>(make: () => T): () => T {
  let made: { value: T } | undefined;
  return () => (made ??= { value: make() }).value;
}

/** The result of the latest call. The last value stays until the next arrives, so that nothing flickers. */
export function useAnswer<T>(call: () => Promise<T> | undefined, inputs: unknown[]): { value?: T; problem?: string } {
  const [answer, setAnswer] = useState<{ value?: T; problem?: string }>({});
  useEffect(() => {
    let isLatest = true;
    (call() ?? Promise.resolve(undefined)).then(
      (value) => isLatest && setAnswer({ value }),
      (error: Error) => isLatest && setAnswer({ problem: error.message }),
    );
    return () => void (isLatest = false);
  }, inputs);
  return answer;
}
