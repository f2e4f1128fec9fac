import { logFault } from './http/refused.ts';

/** Runs `work` again and again, `pauseMs` after each run ends. The returned function stops it, and waits for it. */
export function repeat(work: () => Promise<unknown>, pauseMs: number): () => Promise<void> {
  let isStopped = false;
  let running: Promise<unknown> = Promise.resolve();
  let timer: NodeJS.Timeout;
  const run = () => {
    running = work()
      .catch(logFault)
      .then(() => {
        if (!isStopped) timer = setTimeout(run, pauseMs);
      });
  };
  timer = setTimeout(run, pauseMs);
  return async () => {
    isStopped = true;
    clearTimeout(timer);
    await running;
  };
}
