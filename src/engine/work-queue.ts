import { setImmediate as nextTurn } from 'node:timers/promises';
import type { Helper } from './helper';
import { type Outcome, problemOf } from './problem';
import type { Thread } from './thread';

interface Member {
  call<T>(use: (helper: Helper) => T | Promise<T>): Promise<T>;
  /** How many more tasks it can take now. */
  room: number;
}

/** While this thread works, it hands nothing out, so each of the others has a task in reserve. */
const TASKS_IN_HAND = 2;

/** Tasks wait here until a thread has room for them. */
export class WorkQueue {
  private readonly members: Member[];
  private readonly waiting: ((member: Member) => Promise<void>)[] = [];

  /** `begin` readies each thread for the tasks. */
  constructor(local: Helper, threads: Thread<Helper>[], begin: (helper: Helper) => void) {
    this.members = threads.map((thread) => ({
      call: (use) => thread.call(async (remote) => use(remote as Helper)),
      room: TASKS_IN_HAND,
    }));
    // A thread that dies here fails the calls that follow too.
    for (const member of this.members) member.call(begin).catch(() => {});
    begin(local);
    // A turn passes first, in which the others' results come in and they get more to do.
    this.members.push({ call: async (use) => use(await nextTurn(local)), room: 1 });
  }

  /** It never rejects, since nobody may be waiting for it yet. */
  add<T>(task: (helper: Helper) => Promise<Outcome<T>>, isUrgent = false): Promise<Outcome<T>> {
    return new Promise((resolve) => {
      const start = (member: Member): Promise<void> =>
        member.call(task).then(resolve, (error) => resolve({ problem: problemOf(error).data }));
      this.waiting[isUrgent ? 'unshift' : 'push'](start);
      this.handOut();
    });
  }

  private handOut(): void {
    const member = this.members.reduce((freest, other) => (other.room > freest.room ? other : freest));
    const start = member.room > 0 && this.waiting.shift();
    if (!start) return;
    member.room--;
    void start(member).then(() => {
      member.room++;
      this.handOut();
    });
  }
}
