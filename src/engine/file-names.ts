export const MODEL_SUFFIX = '.bayes.json';

const EXTENSION = /(?<=[^/\\])\.[^./\\]+$/;

export const isDataName = (name: string): boolean => /\.(csv|tsv|tab|data)$/i.test(name);

export const modelNameFor = (dataName: string): string => dataName.replace(EXTENSION, '') + MODEL_SUFFIX;

export const predictionsNameFor = (dataName: string): string =>
  `${dataName.replace(EXTENSION, '')}.predicted${EXTENSION.exec(dataName)?.[0] ?? '.csv'}`;
