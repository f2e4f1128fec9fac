import { logUnlessRefused } from '../reporting/refused.ts';

/** Runs `work` again and again, `pauseMs` after each run ends. The returned function stops it, and waits for it. */
export function repeat(work: () => unknown, pauseMs: number, firstPauseMs = pauseMs): () => Promise<void> {
  let isStopped = false;
  let running: Promise<unknown> = Promise.resolve();
  let timer: NodeJS.Timeout;
  const run = () => {
    running = Promise.resolve()
      .then(work)
      .catch(logUnlessRefused)
      .then(() => {
        if (!isStopped) timer = setTimeout(run, pauseMs);
      });
  };
  timer = setTimeout(run, firstPauseMs);
  return async () => {
    isStopped = true;
    clearTimeout(timer);
    await running;
  };
}
