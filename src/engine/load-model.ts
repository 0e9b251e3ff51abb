import type { Model } from '../bayes/model';
import { parseModel } from '../bayes/model-file';
import { type Input, readInto, snapshot } from './input';
import { Problem, problemOf } from './problem';

/** The longest string that V8 can hold is a little over this. */
const MAX_MODEL_BYTES = 500 * 2 ** 20;

export function readModel(input: Input): Buffer {
  const file = snapshot(input);
  if (file.size > MAX_MODEL_BYTES)
    throw new Problem({ file: input.name, cause: 'This is too large to be a model file.' });
  return readInto(file, 0, Buffer.allocUnsafeSlow(file.size));
}

export function loadModel(input: Input): Model {
  try {
    return parseModel(readModel(input).toString());
  } catch (error) {
    throw problemOf(error, input.name);
  }
}
