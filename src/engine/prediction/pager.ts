import type { Model } from '../../bayes/model';
import { shortened } from '../../bayes/phrases';
import { Scorer } from '../../bayes/scorer';
import { Block } from '../../csv/block';
import { isMissing } from '../../csv/cells';
import { Rows } from '../../csv/rows';
import { checkUnchanged } from '../input';
import { withMarks } from '../profile/fields';
import { BatchDecoder, categoryValue, labelDecoder, numberValue } from '../reading/decoder';
import type { PassSummary, Place, Task } from '../reading/pass';
import { loadPiece } from '../reading/pieces';
import type { Match } from './matching';
import { labelTranslator } from './predict-task';

const MAX_SHOWN_COLUMNS = 40;
const MAX_SHOWN_CHARACTERS = 200;

export interface PageRow {
  /** From 0, among the file's rows. */
  index: number;
  line: number;
  /** Of the columns that `Listing` names. */
  cells: string[];
  /** The row's own class; below 0 if it has none that the model knows. */
  label: number;
  predicted: number;
  probabilities: number[];
  notes: string[];
}

export interface RowValues {
  index: number;
  values: (string | null)[];
}

export interface Listing {
  rows: number;
  names: string[];
  /** How many more columns the file has. */
  hiddenColumns: number;
}

/** Only finds where the rows are. */
export const indexTask: Task<undefined, undefined> = () => (rows) => {
  while (rows.next());
  return undefined;
};

/** Serves any rows of a file with their probabilities, by reading and scoring them again; it holds none. */
export class Pager {
  readonly listing: Listing;
  private readonly shown: number[];
  private readonly scorer: Scorer;
  private readonly translate: ReturnType<typeof labelTranslator>;
  private readonly block = new Block();
  private loaded?: Place;

  constructor(
    model: Model,
    private readonly match: Match,
    private readonly pass: PassSummary,
  ) {
    const { names } = match.survey.table.layout;
    const target = match.target?.position;
    const others = names.map((_, position) => position).filter((position) => position !== target);
    this.shown = [...(target === undefined ? [] : [target]), ...others].slice(0, MAX_SHOWN_COLUMNS);
    this.listing = {
      rows: pass.rows,
      names: this.shown.map((position) => names[position]),
      hiddenColumns: names.length - this.shown.length,
    };
    this.scorer = new Scorer(model);
    this.translate = labelTranslator(model);
  }

  page(from: number, count: number): PageRow[] {
    const { scorer, match } = this;
    const page: PageRow[] = [];
    const isWanted = (index: number): boolean => index >= from && index < from + count;
    for (const { rows, first, lineOffset } of this.batches(({ rowOffset }) => rowOffset <= from)) {
      if (first >= from + count) break;
      rows.keep((row) => isWanted(first + row));
      if (rows.count === 0) continue;
      const { predicted, probabilities, caveats } = scorer.classify(new BatchDecoder(rows, match.columns).decode());
      const labels = match.target && labelDecoder(rows, match.target)();
      for (let row = 0; row < rows.count; row++) {
        page.push({
          index: from + page.length,
          line: rows.lines[row] + lineOffset,
          cells: this.shown.map((position) => shortened(rows.value(row, position), MAX_SHOWN_CHARACTERS)),
          label: labels ? this.translate(labels.vocabulary)[labels.codes[row]] : -1,
          predicted: predicted[row],
          probabilities: [...probabilities.subarray(row * scorer.classes, (row + 1) * scorer.classes)],
          notes: scorer.notes(caveats[row]),
        });
      }
    }
    return page;
  }

  /** The row that starts on a line, as the model reads it: a value for each of its columns, for `typedRow`. */
  rowAt(line: number): RowValues | undefined {
    for (const { rows, first, lineOffset } of this.batches((place) => place.lineOffset < line)) {
      const row = rows.lines.subarray(0, rows.count).findIndex((own) => own + lineOffset >= line);
      if (row < 0) continue;
      const values = this.match.columns.map((field) => {
        if (!field) return null;
        const value = rows.value(row, field.position);
        if (isMissing(value)) return '';
        if (!field.isNumeric) return field.form === 'categories' ? categoryValue(value, field.mark) : value;
        const number = numberValue(value, field);
        return Number.isNaN(number) ? '' : String(number);
      });
      return { index: first + row, values };
    }
    return undefined;
  }

  /** The batches from the last piece that passes the test. */
  private *batches(
    isAtOrBefore: (place: Place) => boolean,
  ): Generator<{ rows: Rows; first: number; lineOffset: number }> {
    const table = withMarks(this.match.survey.table, { columns: this.match.columns });
    checkUnchanged(table.file);
    const { places } = this.pass;
    for (const place of places.slice(Math.max(0, places.findLastIndex(isAtOrBefore)))) {
      if (this.loaded !== place) loadPiece(table, place.piece, this.block);
      this.loaded = place;
      const rows = new Rows(this.block, table.shape);
      while (rows.next())
        yield { rows, first: place.rowOffset + rows.total - rows.count, lineOffset: place.lineOffset };
    }
  }
}
