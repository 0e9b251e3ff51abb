import type { JSX } from 'preact';

interface Properties<Name> {
  label: string;
  names: readonly Name[];
  chosen: Name;
  onChoose(name: Name): void;
  class?: string;
}

/** One tab stop; the arrow keys, Home and End move between the tabs. */
export function Tabs<Name extends string>({
  label,
  names,
  chosen,
  onChoose,
  class: style = 'tabs',
}: Properties<Name>): JSX.Element {
  const onKeyDown = (event: KeyboardEvent): void => {
    const at = names.indexOf(chosen);
    const next = new Map([
      ['ArrowRight', at + 1],
      ['ArrowLeft', at - 1],
      ['Home', 0],
      ['End', -1],
    ]).get(event.key);
    if (next === undefined) return;
    event.preventDefault();
    const wrapped = (next + names.length) % names.length;
    onChoose(names[wrapped]);
    ((event.currentTarget as HTMLElement).children[wrapped] as HTMLElement).focus();
  };
  return (
    <div class={style} role="tablist" aria-label={label} onKeyDown={onKeyDown}>
      {names.map((name) => (
        <button
          role="tab"
          aria-selected={name === chosen}
          tabIndex={name === chosen ? 0 : -1}
          onClick={() => onChoose(name)}
        >
          {name}
        </button>
      ))}
    </div>
  );
}
