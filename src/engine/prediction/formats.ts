import type { Batch } from '../../bayes/batch';
import { isUsed, type Model } from '../../bayes/model';
import type { Answers, Caveats, Scorer } from '../../bayes/scorer';
import { canEncode, encode, UTF8 } from '../../csv/encoding';
import { distinctNames } from '../../csv/header';
import type { Rows } from '../../csv/rows';
import { formatCell, type Style, Writer } from '../../csv/writer';
import type { Survey } from '../profile/survey';

/** `growth` is about how many bytes come out for each that goes in. */
export type Format =
  | { type: 'none'; growth: number }
  | { type: 'table'; style: Style; encoding: string; growth: number }
  | { type: 'json'; explain: boolean; growth: number };

/** A piece's output. JSON rows lack their beginning, since only the pass knows their lines. */
export type Written = Uint8Array | { lines: number[]; rests: string[] } | undefined;

export interface PieceWriter {
  add(batch: Batch, answers: Answers): void;
  finish(): Written;
}

export interface FormatChoices {
  json?: boolean;
  explain?: boolean;
  verbatim?: boolean;
}

/** The format of the output, and what comes before its rows. */
export function chooseFormat(
  model: Model,
  { table, decimal, estimatedRows }: Survey,
  choices: FormatChoices,
): [Format, Uint8Array] {
  const classes = model.classes.map(({ name }) => name);
  const used = model.columns.filter(isUsed).map(({ name }) => name);
  const growthBy = (bytesPerRow: number): number =>
    1 + (bytesPerRow * estimatedRows) / Math.max(1, table.end - table.start);
  if (choices.json || choices.explain) {
    const tables = choices.explain ? used.length + 2 : 1;
    const bytesPerRow = 100 + tables * (30 + classes.join().length + 25 * classes.length);
    return [{ type: 'json', explain: choices.explain ?? false, growth: growthBy(bytesPerRow) }, new Uint8Array()];
  }
  const { layout, lineEnd } = table;
  const { delimiter, quotes } = layout;
  const style = { delimiter, quotes, decimal, lineEnd, verbatim: choices.verbatim ?? false };
  const fits = canEncode([...classes, ...used].join(), table.encoding);
  const encoding = fits ? table.encoding : UTF8;
  const added = distinctNames([...layout.names, 'predicted', ...classes.map((name) => `p_${name}`), 'notes']);
  const header = [...layout.headerCells, ...added.slice(layout.names.length)].map((name) => formatCell(name, style));
  const head = [
    table.hasBom || !fits ? '\ufeff' : '',
    layout.hasSeparatorLine ? `sep=${delimiter}${lineEnd}` : '',
    header.join(delimiter) + lineEnd,
  ];
  return [
    { type: 'table', style, encoding, growth: growthBy(20 + 9 * classes.length) },
    encode(head.join(''), encoding),
  ];
}

/** Makes a function that gives a row's notes as a cell. Rows tend to lack the same few columns, so cells are remembered. */
function notesCells(scorer: Scorer, style: Style): (caveats?: Caveats) => Uint8Array {
  const write = (caveats?: Caveats): Uint8Array => Buffer.from(formatCell(scorer.notes(caveats).join('; '), style));
  const none = write();
  const known = new Map<number, Uint8Array>();
  const base = 2 * scorer.columns.length + 1;
  return (caveats) => {
    if (!caveats) return none;
    // The columns as the digits of one number.
    let key = 0;
    for (const column of caveats.missing) key = key * base + 2 * column + 1;
    for (const column of caveats.unseen) key = key * base + 2 * column + 2;
    if (caveats.verdict || key > Number.MAX_SAFE_INTEGER) return write(caveats);
    if (!known.has(key)) known.set(key, write(caveats));
    return known.get(key)!;
  };
}

function tableWriter(
  rows: Rows,
  scorer: Scorer,
  { style, encoding, growth }: Format & { type: 'table' },
  spare?: ArrayBuffer,
): PieceWriter {
  const writer = new Writer(
    style,
    spare ? Buffer.from(spare) : Buffer.allocUnsafeSlow(Math.ceil(rows.block.length * growth)),
  );
  const names = scorer.classifier.classes.map(({ name }) =>
    Buffer.from(formatCell(/^-?\d+\.\d+$/.test(name) ? name.replace('.', style.decimal) : name, style)),
  );
  const { classes } = scorer;
  const notesCell = notesCells(scorer, style);
  return {
    add(batch, { predicted, probabilities, caveats }) {
      for (let row = 0; row < batch.rows; row++) {
        writer.copyRow(rows, row);
        writer.addFormatted(names[predicted[row]]);
        writer.addProbabilities(probabilities, row * classes, (row + 1) * classes);
        writer.addFormatted(notesCell(caveats[row]));
        writer.endRow();
      }
    },
    finish: () => (encoding === UTF8 ? writer.finish() : encode(writer.finish().toString(), encoding)),
  };
}

/** JSON has no word for infinity, but readers take a number too large for a double as one. */
const jsonNumber = (value: number): string => (Number.isFinite(value) ? String(value) : value > 0 ? '1e999' : '-1e999');

function jsonWriter(scorer: Scorer, explain: boolean): PieceWriter {
  const names = scorer.classifier.classes.map(({ name }) => JSON.stringify(name));
  const perClass = (values: ArrayLike<number>, first = 0): string =>
    `{${names.map((name, label) => `${name}:${jsonNumber(values[first + label])}`).join()}}`;
  const written = { lines: [] as number[], rests: [] as string[] };
  return {
    add(batch, { predicted, probabilities, caveats }) {
      const evidenceOf = explain ? scorer.explain(batch) : undefined;
      for (let row = 0; row < batch.rows; row++) {
        const evidence = evidenceOf?.(row).map(
          ({ column, scores }) => `{"column":${JSON.stringify(column)},"scores":${perClass(scores)}}`,
        );
        const reasons = evidence ? `,"prior":${perClass(scorer.start)},"evidence":[${evidence.join()}]` : '';
        const answer = `"predicted":${names[predicted[row]]},"probabilities":${perClass(probabilities, row * names.length)}`;
        written.lines.push(batch.lines[row]);
        written.rests.push(`${answer},"notes":${JSON.stringify(scorer.notes(caveats[row]))}${reasons}}\n`);
      }
    },
    finish: () => written,
  };
}

export function pieceWriter(format: Format, rows: Rows, scorer: Scorer, spare?: ArrayBuffer): PieceWriter | undefined {
  if (format.type === 'table') return tableWriter(rows, scorer, format, spare);
  return format.type === 'json' ? jsonWriter(scorer, format.explain) : undefined;
}

export function bytesOf(written: NonNullable<Written>, lineOffset: number): Uint8Array {
  if (written instanceof Uint8Array) return written;
  return Buffer.from(written.rests.map((rest, row) => `{"line":${written.lines[row] + lineOffset},${rest}`).join(''));
}
