import { QuickInputButtons, type QuickPickItem, window } from 'vscode';
import { counted, listed, shortened } from '../bayes/phrases';
import { RECIPES, type Variant, VARIANTS } from '../bayes/variants';
import { Cancelled } from '../engine/problem';
import type { ColumnProfile, Profile } from '../engine/profile/profile';
import { plainLabel } from './plain-text';

const TITLE = 'Train Naive Bayes';
const MAX_TARGETS = 2000;

type Item<T> = QuickPickItem & { value: T };

/** Resolves to undefined when the user goes back. */
function pick<T>(items: Item<T>[], step: number, totalSteps: number, placeholder: string): Promise<T | undefined> {
  const quickPick = Object.assign(window.createQuickPick<Item<T>>(), {
    title: TITLE,
    step,
    totalSteps,
    placeholder,
    items,
    buttons: step > 1 ? [QuickInputButtons.Back] : [],
  });
  return new Promise<T | undefined>((resolve, reject) => {
    quickPick.onDidAccept(() => quickPick.selectedItems[0] && resolve(quickPick.selectedItems[0].value));
    quickPick.onDidTriggerButton(() => resolve(undefined));
    quickPick.onDidHide(() => reject(new Cancelled()));
    quickPick.show();
  }).finally(() => quickPick.dispose());
}

export async function pickTarget({ columns, targets, isExact }: Profile, totalSteps = 1): Promise<string> {
  const items = targets.slice(0, MAX_TARGETS).map((position) => {
    const { name, classes, examples } = columns[position];
    const values = examples.map((value) => shortened(value, 30)).join(', ') + (classes > examples.length ? ', …' : '');
    return {
      label: plainLabel(name),
      description: counted(classes, 'class', 'classes') + (isExact ? '' : ' in a sample'),
      detail: plainLabel(values) || 'Empty',
      value: name,
    };
  });
  return (await pick(items, 1, totalSteps, 'Which column should the model predict?'))!;
}

function wouldUse(variant: Variant, { kind, classes, hasNegatives }: ColumnProfile): boolean {
  if (!RECIPES[variant].likelihoods[kind]) return false;
  if (variant === 'bernoulli' && kind === 'category') return classes === 2;
  return !(hasNegatives && (variant === 'multinomial' || variant === 'complement'));
}

function variantItem(
  variant: Variant,
  features: ColumnProfile[],
  preferred: Variant,
): Item<Variant> & { fits: boolean } {
  const { title, suits, likelihoods } = RECIPES[variant];
  const used = features.filter((column) => wouldUse(variant, column)).map(({ name }) => name);
  const negative = features.find((column) => column.hasNegatives && likelihoods.number && !wouldUse(variant, column));
  let uses = `Uses ${used.length} of ${counted(features.length, 'column')}: ${listed(used)}`;
  if (used.length === features.length)
    uses = `Uses ${used.length > 1 ? `all ${used.length} columns: ` : ''}${listed(used)}`;
  if (used.length === 0) uses = 'Can use none of these columns';
  if (negative) uses = `Needs counts, but ${negative.name} has negative numbers`;
  const fits = used.length > 0 && !negative;
  return {
    label: variant === preferred ? `${title} (recommended)` : title,
    description: suits,
    detail: (fits ? '' : '$(warning) ') + plainLabel(uses),
    value: variant,
    fits,
  };
}

export async function pickTargetAndVariant(
  profile: Profile,
  preferred: Variant,
): Promise<{ target: string; variant: Variant }> {
  for (;;) {
    const target = await pickTarget(profile, 2);
    const features = profile.columns.filter(({ name }) => name !== target);
    const items = [...new Set([preferred, ...VARIANTS])]
      .map((variant) => variantItem(variant, features, preferred))
      .sort((a, b) => Number(b.fits) - Number(a.fits));
    const variant = await pick(items, 2, 2, `Which variant should predict ${plainLabel(target)}?`);
    if (variant) return { target, variant };
  }
}
