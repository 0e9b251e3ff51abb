import {
  Disposable,
  EventEmitter,
  ThemeColor,
  ThemeIcon,
  type TreeDataProvider,
  TreeItem,
  TreeItemCollapsibleState,
  type Uri,
  window,
  workspace,
} from 'vscode';
import type { Outline } from '../bayes/outline';
import { counted, percent } from '../bayes/phrases';
import { type Kind, RECIPES } from '../bayes/variants';
import { MODEL_SUFFIX } from '../engine/file-names';
import { problemOf } from '../engine/problem';
import { ask } from './engines';
import { inputOf } from './inputs';
import { findModels, onModelsChanged, outlineOf } from './models';
import { changedSources, onSourceChanged } from './sources';
import { nameOf } from './uris';

const CLASS_COLOURS = 12;
const SETTLE_MILLISECONDS = 100;
const KIND_ICONS: Record<Kind, string> = {
  number: 'symbol-number',
  category: 'symbol-enum',
  text: 'symbol-string',
  ignored: 'circle-slash',
};

const WARNING = new ThemeIcon('warning', new ThemeColor('list.warningForeground'));

export interface Node extends TreeItem {
  model: Uri;
  parent?: Node;
  children?: () => Node[] | Promise<Node[]>;
}

const { Collapsed, Expanded } = TreeItemCollapsibleState;

function node(model: Uri, id: string, label: string, description: string, more: Partial<Node> = {}): Node {
  const item = new TreeItem(label, more.children ? Collapsed : undefined);
  return Object.assign(
    item,
    { model, id: `${model.toString()} ${id}`, description, tooltip: `${label}: ${description}` },
    more,
  );
}

const opening = (model: Uri, column?: string): Pick<Node, 'command'> => ({
  command: { command: 'naiveBayes.model.open', title: 'Open Report', arguments: [{ model, column }] },
});

function classNodes(model: Uri, { classes }: Outline, lines: string[], column?: string): Node[] {
  return lines.map((line, label) =>
    node(model, JSON.stringify([column, label]), classes[label].name, line, {
      iconPath: new ThemeIcon('circle-filled', new ThemeColor(`naiveBayes.class${(label % CLASS_COLOURS) + 1}`)),
      ...opening(model, column),
    }),
  );
}

function modelChildren(model: Uri, outline: Outline): Node[] {
  const { classes, prior, columns } = outline;
  const priors = classes.map(({ count }, label) => `${percent(prior[label])} · ${counted(count, 'row')}`);
  const used = columns
    .filter(({ leftOut }) => !leftOut)
    .map(({ name, kind }) =>
      node(model, JSON.stringify(name), name, kind, {
        iconPath: new ThemeIcon(KIND_ICONS[kind]),
        ...opening(model, name),
        async children() {
          const request = { model: await inputOf(model), column: name };
          return classNodes(model, outline, await ask((engine) => engine.run('columnLines', request)), name);
        },
      }),
    );
  const leftOut = columns.filter((column) => column.leftOut);
  const unused = node(model, 'left out', 'Left out', counted(leftOut.length, 'column'), {
    iconPath: new ThemeIcon(KIND_ICONS.ignored),
    children: () =>
      leftOut.map(({ name, leftOut: reason }) =>
        node(model, JSON.stringify(name), name, reason!, opening(model, name)),
      ),
  });
  const classList = node(model, 'priors', 'Priors', counted(classes.length, 'class', 'classes'), {
    iconPath: new ThemeIcon('pie-chart'),
    collapsibleState: classes.length <= 6 ? Expanded : Collapsed,
    children: () => classNodes(model, outline, priors),
  });
  return [classList, ...used, ...(leftOut.length > 0 ? [unused] : [])];
}

const changeNode = (model: Uri, name: string, at: number): Node =>
  node(model, `changed ${at}`, 'Retrain', `${name} has changed`, {
    iconPath: new ThemeIcon('sync'),
    command: { command: 'naiveBayes.model.retrain', title: 'Retrain', arguments: [{ model }] },
  });

async function modelNode(model: Uri, isAlone: boolean): Promise<Node> {
  const label = nameOf(model).replace(MODEL_SUFFIX, '');
  const common = { contextValue: 'model', ...opening(model) };
  try {
    const outline = await outlineOf(model);
    const { target, options, evaluation } = outline;
    const changed = (await changedSources(model, outline.sources)).map((source) => outline.sources[source].name);
    const facts = [
      changed.length > 0 && 'out of date',
      target,
      RECIPES[options.variant].title,
      evaluation && `${percent(evaluation.accuracy)} right`,
    ];
    const description = facts.filter(Boolean).join(' · ');
    return node(model, '', label, description, {
      ...common,
      iconPath: changed.length > 0 ? WARNING : new ThemeIcon('beaker'),
      tooltip: `${workspace.asRelativePath(model)}\n${description}`,
      collapsibleState: isAlone ? Expanded : Collapsed,
      children: () => [...changed.map((name, at) => changeNode(model, name, at)), ...modelChildren(model, outline)],
    });
  } catch (error) {
    return node(model, '', label, problemOf(error).data.cause, { ...common, iconPath: new ThemeIcon('error') });
  }
}

export function registerSidebar(): Disposable {
  const changed = new EventEmitter<void>();
  const provider: TreeDataProvider<Node> = {
    onDidChangeTreeData: changed.event,
    getTreeItem: (item) => item,
    getParent: (item) => item.parent,
    async getChildren(parent) {
      if (parent) return (await parent.children?.())?.map((child) => Object.assign(child, { parent }));
      const models = await findModels();
      return Promise.all(models.map((model) => modelNode(model, models.length === 1)));
    },
  };
  const view = window.createTreeView('naiveBayes.models', { treeDataProvider: provider, showCollapseAll: true });
  let timer: NodeJS.Timeout | undefined;
  const refresh = (): void => {
    clearTimeout(timer);
    timer = setTimeout(() => changed.fire(), SETTLE_MILLISECONDS);
  };
  return Disposable.from(
    view,
    // A click on an item with a command would otherwise leave it closed.
    view.onDidChangeSelection(
      ({ selection: [item] }) => item?.command && item.children && view.reveal(item, { expand: true, select: false }),
    ),
    onModelsChanged(refresh),
    onSourceChanged(refresh),
  );
}
