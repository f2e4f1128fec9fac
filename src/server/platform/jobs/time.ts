import { setTimeout as sleep } from 'node:timers/promises';

/** This machine's own clocks, in milliseconds. They are passed in, so that a test can move them and need not wait. */
export interface MachineTime {
  /** Since 1970. It may jump, and it runs on while the machine sleeps. */
  wall(): number;
  /** It never jumps, and may stand still while the machine sleeps. */
  monotonic(): number;
  sleep(ms: number): Promise<void>;
}

export const SYSTEM_TIME: MachineTime = { wall: () => Date.now(), monotonic: () => performance.now(), sleep };
