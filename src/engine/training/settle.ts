import { priorOf, settleClasses } from '../../bayes/classes';
import { realign, settleColumns } from '../../bayes/counting';
import { type Classifier, contextOf } from '../../bayes/model';
import { listed, quoted } from '../../bayes/phrases';
import type { Note, Source } from '../../bayes/provenance';
import { account, strayNotes } from '../reading/account';
import type { CountedFile, Ledger } from './count';
import { classNotes, spellingNotes } from './notes';

export interface Settlement {
  classifier: Classifier;
  /** The class of each label in the ledger. */
  classMap: number[];
  sources: Source[];
  notes: Note[];
}

function accountFor(file: CountedFile, isAlone: boolean): { source: Source; notes: Note[] } {
  const { part, setup, pass, linesBefore } = file;
  const { reading, notes } = account(part.survey, pass, setup.fields.columns, [
    ['no label', file.unlabelled],
    ['a weight of 0', file.weightless],
  ]);
  const names = setup.columns.map(({ name }) => name);
  if (file.isThinned)
    notes.push({
      text: 'To save memory, values and words seen only once were forgotten along the way, so rare ones may be undercounted.',
    });
  const known = new Set(part.positions.values());
  const others = part.survey.table.layout.names.filter(
    (_, position) => !known.has(position) && part.survey.columns[position].values.length > 0,
  );
  if (others.length > 0)
    notes.push({ text: `The model's first file lacks ${listed(others.map(quoted))}, so that is not used.` });
  return {
    source: { ...part.source, lines: pass.lines, reading },
    notes: [...notes, ...strayNotes(names, file.strays)].map(({ text, line }) => ({
      text: isAlone ? text : `${part.source.name}: ${text}`,
      line: line && line + linesBefore,
    })),
  };
}

/** Turns what was counted into classes and columns, and says what became of each file's lines. */
export function settle(ledger: Ledger, files: CountedFile[]): Settlement {
  const { target, options, columns, labels } = ledger;
  const settled = settleClasses(labels, target, options.keepCase);
  const { classes, classMap } = settled;
  const classifier = { options, columns, classes };
  realign(columns, { classes: classes.length, classMap });
  const respellings = settleColumns(columns, contextOf(classifier));
  // Fails now, and not at the first prediction, if a given prior does not fit the classes.
  priorOf(classifier);

  const accounts = files.map((file) => accountFor(file, ledger.sources.length + files.length === 1));
  const sources = [...ledger.sources, ...accounts.map(({ source }) => source)];
  const notes = [
    ...accounts.flatMap(({ notes }) => notes),
    ...spellingNotes([target, ...columns.map(({ name }) => name)], [settled.respellings, ...respellings], sources),
    ...classNotes(settled, sources),
  ];
  return { classifier, classMap, sources, notes };
}
