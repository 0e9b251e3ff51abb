/** The data, options or model file cannot give a model. `line` is the data row's, if one is at fault. */
export class ModelError extends Error {
  constructor(
    message: string,
    readonly line?: number,
  ) {
    super(message);
  }
}
