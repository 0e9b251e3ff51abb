import type { ComponentChildren, JSX } from 'preact';
import { useState } from 'preact/hooks';

export function Setting({
  name,
  help,
  children,
}: {
  name: string;
  help: string;
  children: ComponentChildren;
}): JSX.Element {
  return (
    <label class="setting">
      <strong>{name}</strong>
      <span class="muted">{help}</span>
      {children}
    </label>
  );
}

interface Control {
  label: string;
  value: string;
  onChange(value: string): void;
}

export function Choice({
  label,
  value,
  onChange,
  choices,
}: Control & { choices: [value: string, title: string][] }): JSX.Element {
  return (
    <select aria-label={label} value={value} onChange={(event) => onChange(event.currentTarget.value)}>
      {choices.map(([choice, title]) => (
        <option value={choice}>{title}</option>
      ))}
    </select>
  );
}

/** What is being typed stays until it is entered, whatever happens to the model meanwhile. */
export function NumberField({ label, value, onChange, placeholder }: Control & { placeholder?: string }): JSX.Element {
  const [typed, setTyped] = useState<string>();
  return (
    <input
      type="number"
      step="any"
      aria-label={label}
      placeholder={placeholder}
      value={typed ?? value}
      onInput={(event) => setTyped(event.currentTarget.value)}
      onBlur={() => setTyped(undefined)}
      onChange={(event) => {
        setTyped(undefined);
        onChange(event.currentTarget.value);
      }}
    />
  );
}

export const YES_OR_NO: [string, string][] = [
  ['true', 'Yes'],
  ['false', 'No'],
];
