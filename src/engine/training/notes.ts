import type { SettledClasses } from '../../bayes/classes';
import { leakingColumns } from '../../bayes/leaks';
import { type Classifier, rowsOf } from '../../bayes/model';
import { parseOptions } from '../../bayes/options';
import { counted, listed, quoted, withCommas } from '../../bayes/phrases';
import { type Note, placeOf, type Source } from '../../bayes/provenance';
import type { Respelling } from '../../bayes/spelling';
import { RECIPES, type Setting } from '../../bayes/variants';
import { isMissing } from '../../csv/cells';
import { bounded } from '../reading/account';

const FEW_ROWS = 5;
const SETTING_NAMES: Record<Setting, string> = {
  alpha: 'alpha',
  varSmoothing: 'variance smoothing',
  binarize: 'binarize',
  norm: 'norm',
  prior: 'the prior',
};

/** A note whose text says where its line is. What an earlier run counted has line 0, and no place. */
function placed(sources: Source[], line: number, write: (place: string) => string): Note {
  if (line === 0) return { text: write('') };
  const place = placeOf(sources, line);
  const file = sources.length > 1 ? ` of ${sources[place.source].name}` : '';
  return { text: write(` (first on line ${withCommas(place.line)}${file})`), line };
}

export function classNotes({ classes, firstLines }: SettledClasses, sources: Source[]): Note[] {
  const rows = rowsOf(classes);
  const notes = classes.flatMap(({ name, count }, label) => {
    if (!isMissing(name) && (count >= FEW_ROWS || rows < 20)) return [];
    return placed(sources, firstLines[label], (place) =>
      isMissing(name)
        ? `${quoted(name)}${place} is read as a class. If it means "no label", empty those cells.`
        : `Class ${quoted(name)} has only ${counted(count, 'row')}${place}, too few to learn it well.`,
    );
  });
  return bounded(notes, 'classes');
}

export function spellingNotes(names: string[], respellings: Respelling[][], sources: Source[]): Note[] {
  const notes = respellings.flatMap((merged, at) =>
    merged.map(({ from, to, line }) =>
      placed(
        sources,
        line,
        (place) =>
          `In ${quoted(names[at])}, ${quoted(from)}${place} is read as ${quoted(to)}; they differ only in case.`,
      ),
    ),
  );
  return bounded(notes, 'spellings');
}

/** Notes on the model as a whole, followed by those of the remarks that apply. */
export function modelNotes(classifier: Classifier, remarks: (string | false | undefined)[]): Note[] {
  const { options } = classifier;
  const { settings, title } = RECIPES[options.variant];
  const defaults = parseOptions({});
  const idle = (Object.keys(SETTING_NAMES) as Setting[])
    .filter((name) => options[name] !== defaults[name] && !settings.includes(name))
    .map((name) => SETTING_NAMES[name]);
  const leaks = leakingColumns(classifier).map(({ name }) => quoted(name));
  const notes = [
    leaks.length > 0 &&
      `${listed(leaks)} ${leaks.length > 1 ? 'each give' : 'gives'} the label away almost alone. Ignore any column that is known only once the label is.`,
    idle.length > 0 && `${title} does not use ${idle.join(' or ')}, so that setting has no effect.`,
    ...remarks,
  ];
  return notes.flatMap((text) => (text ? { text } : []));
}
