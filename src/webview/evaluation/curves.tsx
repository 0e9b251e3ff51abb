import { areaY, dot, line } from '@observablehq/plot';
import type { JSX } from 'preact';
import { useState } from 'preact/hooks';
import type { Evaluation } from '../../bayes/evaluation/schema';
import { atThreshold } from '../../bayes/evaluation/tally';
import { counted, percent } from '../../bayes/phrases';
import { outputName } from '../../bayes/variants';
import { useShared } from '../context';
import { Chart } from '../parts/chart';
import { classColour, ClassName } from '../parts/classes';

const HEIGHT = 230;
const accent = (): string => 'var(--accent)';

/** Two axes from 0 to 100%, with the diagonal. */
const square = (across: string, up: string, marks: unknown[]): object => ({
  marginTop: 24,
  marginBottom: 36,
  marginLeft: 40,
  marginRight: 18,
  color: { type: 'identity' },
  x: { domain: [0, 1], ticks: 5, tickFormat: '%', label: across, grid: true, tickSize: 0 },
  y: { domain: [0, 1], ticks: 5, tickFormat: '%', label: up, grid: true, tickSize: 0 },
  marks: [
    line(
      [
        [0, 0],
        [1, 1],
      ],
      { strokeOpacity: 0.5, strokeWidth: 1, strokeDasharray: '3 3' },
    ),
    ...marks,
  ],
});

export function Reliability({ evaluation: { reliability } }: { evaluation: Evaluation }): JSX.Element {
  const noun = outputName(useShared().model.options.variant);
  const title = ([rows, sure, right]: number[]): string =>
    `${counted(rows, 'row')}: ${percent(sure)} sure, ${percent(right)} right`;
  const options = (): object => ({
    ...square(`Its ${noun} for the class it predicts`, 'How often it is right', [
      line(reliability, { x: '1', y: '2', stroke: accent, strokeWidth: 1.5 }),
      dot(reliability, { x: '1', y: '2', r: '0', fill: accent, title }),
    ]),
    r: { range: [2, 8] },
  });
  return (
    <section>
      <h2>Is it as right as it is sure?</h2>
      <p class="muted">
        The reliability plot: dots on the diagonal can be trusted; below it, the model is too sure. Larger dots are more
        rows.
      </p>
      <Chart
        label={`Reliability plot. ${reliability.map(title).join('; ')}`}
        height={HEIGHT}
        options={options}
        inputs={[reliability]}
      />
    </section>
  );
}

export function Threshold({ ranking }: { ranking: NonNullable<Evaluation['ranking']> }): JSX.Element {
  const [hundredths, setHundredths] = useState(50);
  const [label, setLabel] = useState(1);
  const { flagged, precision, recall, falseAlarms } = atThreshold(ranking, label, hundredths);
  const curve = label === 1 ? ranking.curve : ranking.curve.map(([wrong, right]) => [1 - right, 1 - wrong]).reverse();
  const colour = (): string => classColour(label);
  const options = (): object =>
    square('False alarms', 'Recall', [
      areaY(curve, { x: '0', y: '1', fill: colour, fillOpacity: 0.1 }),
      line(curve, { stroke: colour, strokeWidth: 1.5 }),
      dot([[falseAlarms, recall]], { r: 5, fill: colour }),
    ]);
  return (
    <section>
      <h2>Where to draw the line</h2>
      <p class="muted">
        The ROC curve: finding more costs more false alarms. Its area is <strong>{ranking.area.toFixed(3)}</strong>,
        where 1 is perfect and 0.5 is chance.
      </p>
      <Chart label="ROC curve" height={HEIGHT} options={options} inputs={[ranking, label, hundredths]} />
      <p class="question">
        Say <ClassName label={label} /> from
        <input
          type="range"
          min={0}
          max={100}
          aria-label="Threshold"
          value={hundredths}
          onInput={(event) => setHundredths(event.currentTarget.valueAsNumber)}
        />
        {hundredths}%
        <button class="link" onClick={() => setLabel(1 - label)}>
          Other class
        </button>
      </p>
      <p role="status">
        Precision <strong>{flagged > 0 ? percent(precision) : 'none'}</strong>, recall{' '}
        <strong>{percent(recall)}</strong>, {counted(flagged, 'row')} flagged.
      </p>
    </section>
  );
}
