import type { ComponentChildren, JSX } from 'preact';
import { useEffect, useState } from 'preact/hooks';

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

/** Shows what was entered while it is being applied, and the real value once that has succeeded or failed. */
function useDraft(value: string, isBusy: boolean): [string, (draft: string) => void] {
  const [draft, setDraft] = useState(value);
  useEffect(() => void (isBusy || setDraft(value)), [value, isBusy]);
  return [draft, setDraft];
}

interface Control {
  label: string;
  value: string;
  isBusy: boolean;
  onChange(value: string): void;
}

export function Choice({
  label,
  value,
  isBusy,
  onChange,
  choices,
}: Control & { choices: [value: string, title: string][] }): JSX.Element {
  const [draft, setDraft] = useDraft(value, isBusy);
  const choose = (chosen: string): void => {
    setDraft(chosen);
    onChange(chosen);
  };
  return (
    <select aria-label={label} value={draft} onChange={(event) => choose(event.currentTarget.value)}>
      {choices.map(([choice, title]) => (
        <option value={choice}>{title}</option>
      ))}
    </select>
  );
}

export function NumberField({
  label,
  value,
  isBusy,
  onChange,
  placeholder,
}: Control & { placeholder?: string }): JSX.Element {
  const [draft, setDraft] = useDraft(value, isBusy);
  return (
    <input
      type="number"
      step="any"
      aria-label={label}
      placeholder={placeholder}
      value={draft}
      onInput={(event) => setDraft(event.currentTarget.value)}
      onChange={(event) => onChange(event.currentTarget.value)}
    />
  );
}

export const YES_OR_NO: [string, string][] = [
  ['true', 'Yes'],
  ['false', 'No'],
];
