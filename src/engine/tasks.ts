import { indexTask } from './prediction/pager';
import { predictTask } from './prediction/predict-task';
import type { Task } from './reading/pass';
import { countTask } from './training/count-task';
import { sampleTask } from './training/sample';

/** What a thread can be asked to do with a piece. */
const TASKS = { count: countTask, sample: sampleTask, predict: predictTask, index: indexTask };

export type TaskName = keyof typeof TASKS;
export type SetupOf<Name extends TaskName> = Parameters<(typeof TASKS)[Name]>[0];
export type ResultOf<Name extends TaskName> = ReturnType<ReturnType<(typeof TASKS)[Name]>>;

export const taskNamed = <Name extends TaskName>(name: Name): Task<SetupOf<Name>, ResultOf<Name>> =>
  TASKS[name] as Task<SetupOf<Name>, ResultOf<Name>>;
