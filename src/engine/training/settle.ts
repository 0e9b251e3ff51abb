import { priorOf, settleClasses } from '../../bayes/classes';
import { realign, settleColumns } from '../../bayes/counting';
import { type Classifier, contextOf } from '../../bayes/model';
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
  const numberColumns = setup.fields.columns.flatMap((field) => (field?.isNumeric ? field.position : []));
  const { reading, notes } = account(part.survey, pass, numberColumns, [
    ['no label', file.unlabelled],
    ['a weight of 0', file.weightless],
  ]);
  const names = setup.columns.map(({ name }) => name);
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
