import type { SettledClasses } from '../../bayes/classes';
import type { Classifier } from '../../bayes/model';
import { parseOptions } from '../../bayes/options';
import { describeColumns } from '../../bayes/parameters';
import { counted, listed, quoted, withCommas } from '../../bayes/phrases';
import type { Note } from '../../bayes/provenance';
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

export function classNotes({ classes, firstLines }: SettledClasses): Note[] {
  const rows = classes.reduce((total, { count }) => total + count, 0);
  const notes = classes.flatMap(({ name, count }, label) => {
    const line = firstLines[label];
    const place = `(first on line ${withCommas(line)})`;
    if (isMissing(name)) {
      return { text: `${quoted(name)} ${place} is read as a class. If it means "no label", empty those cells.`, line };
    }
    if (count >= FEW_ROWS || rows < 20) return [];
    return {
      text: `Class ${quoted(name)} has only ${counted(count, 'row')} ${place}, too few to learn it well.`,
      line,
    };
  });
  return bounded(notes, 'classes');
}

export function spellingNotes(names: string[], respellings: Respelling[][]): Note[] {
  const notes = respellings.flatMap((merged, at) =>
    merged.map(({ from, to, line }) => ({
      text: `In ${quoted(names[at])}, ${quoted(from)} (line ${withCommas(line)}) is read as ${quoted(to)}; they differ only in case.`,
      line,
    })),
  );
  return bounded(notes, 'spellings');
}

export function modelNotes(classifier: Classifier): Note[] {
  const { options } = classifier;
  const { settings, title } = RECIPES[options.variant];
  const defaults = parseOptions({});
  const idle = (Object.keys(SETTING_NAMES) as Setting[])
    .filter((name) => options[name] !== defaults[name] && !settings.includes(name))
    .map((name) => SETTING_NAMES[name]);
  const leaks = describeColumns(classifier)
    .filter(({ givesLabelAway }) => givesLabelAway)
    .map(({ column }) => quoted(column.name));
  const notes = [
    leaks.length > 0 &&
      `${listed(leaks)} ${leaks.length > 1 ? 'each give' : 'gives'} the label away almost alone. Ignore any column that is known only once the label is.`,
    idle.length > 0 && `${title} does not use ${idle.join(' or ')}, so that setting has no effect.`,
  ];
  return notes.flatMap((text) => (text ? { text } : []));
}
