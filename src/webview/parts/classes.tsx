import type { ComponentChildren, JSX } from 'preact';
import { percent } from '../../bayes/phrases';
import { useShared } from '../context';

const THEME_COLOURS = 12;

/** The theme's colour for a class. Further rounds keep the hue and change the shade. */
export function classColour(label: number): string {
  const colour = `var(--vscode-naiveBayes-class${(label % THEME_COLOURS) + 1})`;
  const mixer = ['', 'foreground', 'editor-background'][Math.floor(label / THEME_COLOURS) % 3];
  return mixer ? `color-mix(in oklab, ${colour} 58%, var(--vscode-${mixer}))` : colour;
}

export function ClassName({ label }: { label: number }): JSX.Element {
  const { name } = useShared().model.classes[label];
  return (
    <span class="class-name" title={name} style={{ '--colour': classColour(label) }}>
      {name}
    </span>
  );
}

/** A share from 0 to 1 as a bar, with its figure over it. */
export function Bar({
  share,
  label,
  children,
}: {
  share: number;
  label?: number;
  children?: ComponentChildren;
}): JSX.Element {
  const colour = label === undefined ? 'var(--muted)' : classColour(label);
  return (
    <span class="bar" style={{ '--colour': colour, '--share': `${share * 100}%` }}>
      {children ?? percent(share)}
    </span>
  );
}

/** The classes from the likeliest down. */
export const ranked = (probabilities: ArrayLike<number>): number[] =>
  Array.from(probabilities, (_, label) => label).sort((a, b) => probabilities[b] - probabilities[a]);

/** All the classes' shares in one bar. */
export function StackedBar({ shares, order = ranked(shares) }: { shares: number[]; order?: number[] }): JSX.Element {
  const { classes } = useShared().model;
  return (
    <span class="stack">
      {order
        .filter((label) => shares[label] >= 0.003)
        .map((label) => (
          <span
            title={`${classes[label].name}: ${percent(shares[label])}`}
            style={{ width: `${shares[label] * 100}%`, background: classColour(label) }}
          />
        ))}
    </span>
  );
}
