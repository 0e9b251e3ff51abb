import { engine, explain } from './session';
import { Command, InvalidArgumentError, Option } from 'commander';
import { version } from '../../package.json';
import { SQL_DIALECTS } from '../bayes/formula';
import { VARIANTS } from '../bayes/variants';
import { evaluate, exportSql, inspect, predict, train, update } from './commands';

const DELIMITER_NAMES = new Map(
  Object.entries({ '\\t': '\t', tab: '\t', comma: ',', semicolon: ';', pipe: '|', space: ' ' }),
);

function number(text: string): number {
  if (text.trim() === '' || !Number.isFinite(Number(text))) throw new InvalidArgumentError('It must be a number.');
  return Number(text);
}

const collect = (value: string, earlier: string[] = []): string[] => [...earlier, value];

const program = new Command('naive-bayes')
  .description('Train naive Bayes models on CSV files, and predict with them.')
  .version(version)
  .showHelpAfterError('Add --help to see the options.');

function withReadingOptions(command: Command): Command {
  return command
    .optionsGroup('Reading DATA:')
    .option('--encoding <name>', 'such as shift_jis or windows-1252 (default: utf-8)')
    .option(
      '--delimiter <character>',
      'the separator, or tab or space (default: detected)',
      (text) => DELIMITER_NAMES.get(text) ?? text,
    )
    .addOption(
      new Option('--decimal <mark>', 'for numbers that read both ways (default: detected)').choices(['.', ',']),
    )
    .option('--header', 'the first row holds names (default: detected)')
    .option('--no-header', 'the first row is data')
    .option('--skip-bad-rows', 'skip and count rows with extra cells')
    .option('--keep-case', 'keep apart values that differ only in case');
}

withReadingOptions(
  program
    .command('train')
    .description('learn a model from a table with a column of labels')
    .argument('<DATA...>', 'one file, or several with the same columns')
    .option('--out <MODEL>', 'the model file to write (default: beside DATA, as NAME.bayes.json)')
    .option('--json', 'print the result as JSON')
    .option('--target <COL>', 'the labels, by name or position from 1 (default: the likeliest column)')
    .addOption(new Option('--variant <name>', 'the kind of model (default: auto)').choices(VARIANTS))
    .option('--folds <N>', 'folds of cross-validation; 0 skips it (default: 5)', number)
    .option('--alpha <A>', 'added to each count (default: 1)', number)
    .option('--var-smoothing <S>', "share of a column's variance added to each class's (default: 1e-9)", number)
    .option('--binarize <T>', 'bernoulli: every number is on above T', number)
    .option('--norm', 'complement: normalise the weights')
    .option('--prior <uniform|CLASS=P>', 'may be repeated (default: the class frequencies)', collect)
    .option('--weight <COL>', 'a column that weights the rows')
    .option('--ignore <COL>', 'leave a column out; may be repeated', collect)
    .option('--kind <COL=KIND>', 'number, category, text or ignored; may be repeated', collect),
).action(train);

withReadingOptions(
  program
    .command('predict')
    .description("add each row's predicted class and probabilities to a table")
    .argument('<MODEL>')
    .argument('<DATA>')
    .option('--out <FILE>', 'the file to write (default: standard output)')
    .option('--json', 'write a line of JSON for each row')
    .option('--explain', "as --json, with the prior and each column's evidence")
    .option('--verbatim', "copy cells that look like spreadsheet formulas without a leading '"),
).action(predict);

withReadingOptions(
  program
    .command('evaluate')
    .description("check a model's answers against a table's labels")
    .argument('<MODEL>')
    .argument('<DATA>')
    .option('--json', 'print the result as JSON'),
).action(evaluate);

program
  .command('inspect')
  .description("print a model's classes and parameter tables")
  .argument('<MODEL>')
  .action(inspect);

withReadingOptions(
  program
    .command('update')
    .description("add another file's rows to a model")
    .argument('<MODEL>')
    .argument('<DATA>')
    .option('--out <MODEL>', 'the model file to write (default: MODEL itself)')
    .option('--json', 'print the result as JSON'),
).action(update);

program
  .command('export')
  .description('print a SELECT that predicts inside a database')
  .argument('<MODEL>')
  .addOption(
    new Option('--sql <dialect>', 'the engine that will run it')
      .choices(Object.keys(SQL_DIALECTS))
      .makeOptionMandatory(),
  )
  .requiredOption('--table <NAME>', 'the table to score, such as orders or sales.orders')
  .action(exportSql);

void program
  .parseAsync()
  .catch(explain)
  .finally(() => engine.stop());
