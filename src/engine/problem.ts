/** A problem as it crosses a thread or reaches a page. */
export interface ProblemData {
  /** What is wrong and what to do, without the place. */
  cause: string;
  file?: string;
  line?: number;
  /** What would get past it: a reading choice, or training afresh on all of a model's files. */
  remedy?: 'encoding' | 'delimiter' | 'skipBadRows' | 'retrain';
}

/** Something that the user can put right. Its message is ready to show. */
export class Problem extends Error {
  constructor(readonly data: ProblemData) {
    const place = [data.file, data.line && `line ${data.line}`].filter(Boolean).join(', ');
    super(place ? `${place}: ${data.cause}` : data.cause);
  }
}

export class Cancelled extends Error {
  constructor() {
    super('Cancelled.');
  }
}

const NOT_ALLOWED = 'Permission is denied. The file or its folder is read-only, or another program has it open.';

const SYSTEM_CAUSES = new Map([
  ['ENOENT', 'There is no such file or folder. Check the path.'],
  ['ENOTDIR', 'There is no such folder. Check the path.'],
  ['EISDIR', 'This is a folder, not a file.'],
  ['EACCES', `${NOT_ALLOWED} Change its permissions, or use another folder.`],
  ['EPERM', `${NOT_ALLOWED} Change its permissions, or use another folder.`],
  ['EBUSY', 'Another program has the file open. Close it there and try again.'],
  ['EROFS', 'The folder is read-only. Use another folder.'],
  ['ENOSPC', 'The disk is full. Free some space and try again.'],
  ['EDQUOT', 'The disk quota is used up. Free some space and try again.'],
  ['EFBIG', 'The file would be larger than this disk or account allows. Use another folder.'],
]);

/** Any error as a problem, placed in a file whose lines it counted from after `lineOffset`. */
export function problemOf(error: unknown, file?: string, lineOffset = 0): Problem {
  const { message, code, line, remedy } = error as Error & Partial<ProblemData> & { code?: string };
  const data =
    error instanceof Problem ? error.data : { cause: SYSTEM_CAUSES.get(code ?? '') ?? message, line, remedy };
  return new Problem({ ...data, file: data.file ?? file, line: data.line && data.line + lineOffset });
}

/** Errors lose their fields between threads, so every call ends in one of these. */
export type Outcome<T> = { value: T } | { problem: ProblemData };

export async function attempt<T>(work: () => T | Promise<T>): Promise<Outcome<T>> {
  try {
    return { value: await work() };
  } catch (error) {
    return { problem: problemOf(error).data };
  }
}

export function unwrap<T>(outcome: Outcome<T>): T {
  if ('problem' in outcome) throw new Problem(outcome.problem);
  return outcome.value;
}
