import type { JSX } from 'preact';
import { useLayoutEffect, useMemo, useState } from 'preact/hooks';
import type { Model } from '../bayes/model';
import { describeColumns } from '../bayes/parameters';
import { placeOf } from '../bayes/provenance';
import { Scorer } from '../bayes/scorer';
import type { Change, Content } from '../editor/protocol';
import { once, type Shared, SharedContext, useAnswer } from './context';
import { EvaluationView } from './evaluation/evaluation-view';
import { Heading } from './heading';
import { ask } from './host';
import { ModelView } from './model/model-view';
import { ChangedSources, SourceChoice } from './parts/sources';
import { Tabs } from './parts/tabs';
import { RowsView } from './rows/rows-view';
import { WhatIf } from './rows/what-if';
import { FileView } from './settings/file-view';
import { SettingsView } from './settings/settings-view';

/** An object, so that asking twice for the same column reveals it twice. */
export interface Reveal {
  column: string;
}

const REPORT_TABS = ['Model', 'Rows', 'Evaluation', 'What if', 'Settings', 'File'] as const;
type Tab = (typeof REPORT_TABS)[number];

const NONE: number[] = [];

/** The report, or with `content.predictions` the predictions panel. */
export function Panel({
  content,
  model,
  reveal: asked,
}: {
  content: Content;
  model: Model;
  reveal?: Reveal;
}): JSX.Element {
  const { predictions } = content;
  const evaluation = predictions ? predictions.evaluation : model.evaluation;
  const tabs: readonly Tab[] = predictions
    ? ['Rows', ...(evaluation ? (['Evaluation'] as const) : []), 'What if', 'File']
    : REPORT_TABS;
  const [chosenTab, setTab] = useState<Tab>(tabs[0]);
  const tab = tabs.includes(chosenTab) ? chosenTab : tabs[0];
  const [problem, setProblem] = useState<string>();
  const [pending, setPending] = useState<Change>();
  const [line, setLine] = useState<number>();
  const [typed, setTyped] = useState<ReadonlyMap<string, string | null>>(new Map());
  const [reveal, setReveal] = useState<Reveal>();
  useLayoutEffect(() => {
    setReveal(asked);
    if (asked) setTab('Model');
  }, [asked]);
  useLayoutEffect(() => void (tab === 'Model' || setReveal(undefined)), [tab]);

  const [chosenSource, setSource] = useState(0);
  const source = chosenSource < model.sources.length ? chosenSource : 0;
  const { value: changedSources = NONE } = useAnswer(() => ask('changedSources'), [model]);
  const derived = useMemo(
    () => ({ scorer: once(() => new Scorer(model)), views: once(() => describeColumns(model)) }),
    [model],
  );
  const listing = useMemo(() => once(() => ask('list', source)), [model, source]);

  const shared = useMemo((): Shared => {
    const attempt = (action: Promise<unknown>): void => {
      setProblem(undefined);
      action.catch((error: Error) => setProblem(error.message));
    };
    const options = pending?.options ?? model.options;
    const choices = pending?.choices?.[source] ?? (predictions ?? model.sources[source]).choices;
    return {
      model,
      predictions,
      source,
      changedSources,
      options,
      choices,
      ...derived,
      listing,
      attempt,
      placeOf: (line) => (predictions ? { source, line } : placeOf(model.sources, line)),
      goTo: (place, ifCheap = false) => attempt(ask('goToLine', place, ifCheap)),
      redo(newOptions, newChoices) {
        // It takes the place of a change that is still being applied, so it holds that one too.
        const change = {
          options: { ...options, ...newOptions },
          choices: { ...pending?.choices, ...(newChoices && { [source]: { ...choices, ...newChoices } }) },
        };
        setPending(change);
        attempt(ask('redo', change).finally(() => setPending((latest) => (latest === change ? undefined : latest))));
      },
      showRow(place) {
        setSource(place.source);
        setLine(place.line);
        setTab('Rows');
      },
      tryChanges(values) {
        setTyped(new Map(model.columns.map(({ name }, at) => [name, values[at]])));
        setTab('What if');
      },
    };
  }, [listing, changedSources, pending]);
  const chooseSource = (chosen: number): void => {
    setSource(chosen);
    setLine(undefined);
  };

  return (
    <SharedContext.Provider value={shared}>
      <header aria-busy={pending !== undefined}>
        <Heading content={content} model={model} />
        <Tabs<Tab> label="Views" names={tabs} chosen={tab} onChoose={setTab} />
      </header>
      <ChangedSources />
      {problem && (
        <p class="banner problem" role="alert">
          <span>{problem}</span>
          <button class="link" onClick={() => setProblem(undefined)}>
            Dismiss
          </button>
        </p>
      )}
      <main key={tab} aria-label={tab} class={tab === 'Rows' ? 'fill' : ''}>
        {(tab === 'Rows' || tab === 'File') && !predictions && <SourceChoice onChoose={chooseSource} />}
        {tab === 'Model' && <ModelView reveal={reveal} onEvaluation={() => setTab('Evaluation')} />}
        {tab === 'Rows' && <RowsView key={source} line={line} onSelect={setLine} />}
        {tab === 'Evaluation' && <EvaluationView evaluation={evaluation} />}
        {tab === 'What if' && <WhatIf typed={typed} onType={setTyped} />}
        {tab === 'Settings' && <SettingsView />}
        {tab === 'File' && <FileView />}
      </main>
    </SharedContext.Provider>
  );
}
