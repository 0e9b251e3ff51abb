import type { JSX } from 'preact';
import { useMemo, useRef } from 'preact/hooks';
import type { Evaluation } from '../../bayes/evaluation/schema';
import { percent } from '../../bayes/phrases';
import { useShared } from '../context';

const figures = ({ accuracy, logLoss }: Evaluation): string =>
  `${percent(accuracy)} right, log-loss ${logLoss.toFixed(3)}`;

/** The held-out result, beside the one before the last change. */
export function Score(): JSX.Element | null {
  const { evaluation } = useShared().model;
  const latest = useRef<Evaluation>(undefined);
  const before = useMemo(() => {
    const earlier = latest.current;
    latest.current = evaluation;
    return earlier;
  }, [evaluation]);
  if (!evaluation) return null;
  return (
    <p aria-live="polite">
      <strong>{figures(evaluation)}</strong> {before && <span class="muted">Before: {figures(before)}</span>}
    </p>
  );
}
