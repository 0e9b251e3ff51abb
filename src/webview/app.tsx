import type { JSX } from 'preact';
import { useEffect, useState } from 'preact/hooks';
import type { Model } from '../bayes/model';
import { parseModel } from '../bayes/model-file';
import type { Content } from '../editor/protocol';
import { ask, page } from './host';
import { Panel, type Reveal } from './panel';

type Loaded = { content: Content; model: Model } | { problem: string };

/** Loads the model, and again whenever the extension says that it changed. */
export function App(): JSX.Element | null {
  const [loaded, setLoaded] = useState<Loaded>();
  const [reveal, setReveal] = useState<Reveal>();
  useEffect(() => {
    let latest = 0;
    page.reveal = (column) => setReveal({ column });
    page.refresh = async () => {
      const turn = ++latest;
      try {
        const content = await ask('load');
        if (turn === latest) setLoaded({ content, model: parseModel(new TextDecoder().decode(content.modelBytes)) });
        if (content.reveal !== undefined) page.reveal(content.reveal);
      } catch (error) {
        if (turn === latest) setLoaded({ problem: (error as Error).message });
      }
    };
    void page.refresh();
  }, []);

  if (!loaded) return null;
  if ('model' in loaded) return <Panel {...loaded} reveal={reveal} />;
  return (
    <main class="failure">
      <h1>This model cannot be opened</h1>
      <p role="alert">{loaded.problem}</p>
      <button onClick={() => ask('act', 'openText')}>Open as Text</button>
    </main>
  );
}
