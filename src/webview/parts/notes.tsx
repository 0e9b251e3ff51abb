import type { JSX } from 'preact';
import type { Note } from '../../bayes/provenance';
import { useShared } from '../context';
import { useFirst } from './more';

export function Notes({ notes, first = 3 }: { notes: Note[]; first?: number }): JSX.Element | null {
  const { goTo, placeOf } = useShared();
  const [shown, more] = useFirst(notes, first, 'notes');
  if (notes.length === 0) return null;
  return (
    <ul class="notes" aria-label="Notes">
      {shown.map(({ text, line }) => (
        <li>
          {text}{' '}
          {line !== undefined && (
            <button class="link" onClick={() => goTo(placeOf(line))}>
              Go to line
            </button>
          )}
        </li>
      ))}
      {more && <li>{more}</li>}
    </ul>
  );
}
