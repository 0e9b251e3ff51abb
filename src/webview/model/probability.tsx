import type { JSX } from 'preact';
import { useState } from 'preact/hooks';
import { percent, rounded } from '../../bayes/phrases';
import { type FrequencyTable, probability } from '../../bayes/tables';
import { Bar } from '../parts/classes';

interface Properties {
  table: FrequencyTable;
  row: number;
  label: number;
  /** The probability that fills the bar. */
  full: number;
}

/** Words and rare values all lie below 1%, so there two digits are kept. */
function finePercent(share: number): string {
  if (share === 0 || share >= 0.01) return percent(share);
  return share < 1e-5 ? '<0.001%' : `${Number((share * 100).toPrecision(2))}%`;
}

/** A cell with a probability and its count. Pressing it shows the working. */
export function Probability({ table, row, label, full }: Properties): JSX.Element {
  const [isOpen, setOpen] = useState(false);
  const share = probability(table, row, label);
  const [count, added, total, addedTotal] = table.fraction(row, label).map((part) => rounded(part));
  const working = `(${count} + ${added}) / (${total} + ${addedTotal})`;
  return (
    <td class="probability" data-value={share}>
      <button aria-expanded={isOpen} title={working} onClick={() => setOpen(!isOpen)}>
        <Bar label={label} share={share / full}>
          {finePercent(share)}
          <small>{rounded(table.count(row, label))}</small>
        </Bar>
        {isOpen && (
          <span class="working">
            {working} = {rounded(share)}
          </span>
        )}
      </button>
    </td>
  );
}
