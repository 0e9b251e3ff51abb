import type { JSX } from 'preact';
import { useLayoutEffect, useMemo, useState } from 'preact/hooks';
import type { Model } from '../bayes/model';
import { describeColumns } from '../bayes/parameters';
import { counted, listed } from '../bayes/phrases';
import { Scorer } from '../bayes/scorer';
import { RECIPES } from '../bayes/variants';
import type { Content } from '../editor/protocol';
import { once, type Shared, SharedContext } from './context';
import { EvaluationView } from './evaluation/evaluation-view';
import { ask } from './host';
import { ModelView } from './model/model-view';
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

function Heading({ content, model }: { content: Content; model: Model }): JSX.Element {
  const { predictions, modelName } = content;
  const { title } = RECIPES[model.options.variant];
  const rows = model.classes.reduce((total, { count }) => total + count, 0);
  const sources = listed(
    model.sources.map(({ name }) => name),
    3,
  );
  return predictions ? (
    <div class="heading">
      <div>
        <h1>
          {model.target} <span class="muted">for {predictions.dataName}</span>
        </h1>
        <p class="muted">
          {counted(predictions.rows, 'row')}, predicted by{' '}
          <button class="link" onClick={() => ask('act', 'openReport')}>
            {modelName}
          </button>
        </p>
      </div>
      <button class="secondary" onClick={() => ask('act', 'openText')}>
        Open {predictions.outputName}
      </button>
    </div>
  ) : (
    <div class="heading">
      <div>
        <h1>{model.target}</h1>
        <p class="muted">
          {title} naive Bayes, from {counted(rows, 'row')} of {sources}
        </p>
      </div>
      <button onClick={() => ask('act', 'predict')}>Predict a File…</button>
    </div>
  );
}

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
  const [isBusy, setBusy] = useState(false);
  const [line, setLine] = useState<number>();
  const [typed, setTyped] = useState<ReadonlyMap<string, string | null>>(new Map());
  const [reveal, setReveal] = useState<Reveal>();
  useLayoutEffect(() => {
    setReveal(asked);
    if (asked) setTab('Model');
  }, [asked]);
  useLayoutEffect(() => void (tab === 'Model' || setReveal(undefined)), [tab]);

  const shared = useMemo((): Shared => {
    const attempt = (action: Promise<unknown>): void => {
      setProblem(undefined);
      action.catch((error: Error) => setProblem(error.message));
    };
    return {
      model,
      predictions,
      scorer: once(() => new Scorer(model)),
      views: once(() => describeColumns(model)),
      listing: once(() => ask('list')),
      attempt,
      redo(change) {
        setBusy(true);
        attempt(ask('redo', change).finally(() => setBusy(false)));
      },
      showRow(wanted) {
        setLine(wanted);
        setTab('Rows');
      },
      tryChanges(values) {
        setTyped(new Map(model.columns.map(({ name }, at) => [name, values[at]])));
        setTab('What if');
      },
    };
  }, [model]);

  return (
    <SharedContext.Provider value={shared}>
      <header aria-busy={isBusy}>
        <Heading content={content} model={model} />
        <Tabs<Tab> label="Views" names={tabs} chosen={tab} onChoose={setTab} />
      </header>
      {problem && (
        <p class="banner problem" role="alert">
          <span>{problem}</span>
          <button class="link" onClick={() => setProblem(undefined)}>
            Dismiss
          </button>
        </p>
      )}
      <main key={tab} aria-label={tab} class={tab === 'Rows' ? 'fill' : ''}>
        {tab === 'Model' && <ModelView reveal={reveal} onEvaluation={() => setTab('Evaluation')} />}
        {tab === 'Rows' && <RowsView line={line} onSelect={setLine} />}
        {tab === 'Evaluation' && <EvaluationView evaluation={evaluation} />}
        {tab === 'What if' && <WhatIf typed={typed} onType={setTyped} />}
        {tab === 'Settings' && <SettingsView isBusy={isBusy} />}
        {tab === 'File' && <FileView isBusy={isBusy} />}
      </main>
    </SharedContext.Provider>
  );
}
