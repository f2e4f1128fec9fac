// The page's side of the engine's worker: it loads a build, asks for a move, and replaces a worker that has died.

import { bestVariant, enginePath } from '../../engine/variant.ts';
import type { Point } from '../../rules/board.ts';
import { positionAfter } from '../../rules/position.ts';
import type { ComputerGame } from '../storage/formats.ts';
import type { Reply, Request } from './worker.ts';

/** A worker that the system kills raises no event, so this long a silence counts as death. */
const SILENCE_MS = 8000;

/** The server no longer has the build that was asked for. */
export class BuildGone extends Error {}

const downloads = new Map<string, Promise<ArrayBuffer>>();
let running: { readonly build: string; readonly worker: Worker } | undefined;

function download(build: string): Promise<ArrayBuffer> {
  const code =
    downloads.get(build) ??
    fetch(`/${enginePath(build, bestVariant())}`).then((response) => {
      if (response.ok) return response.arrayBuffer();
      throw response.status === 404 ? new BuildGone() : new Error(`the engine's download answered ${response.status}`);
    });
  downloads.set(build, code);
  code.catch(() => downloads.delete(build));
  return code;
}

function endWorker(): void {
  running?.worker.terminate();
  running = undefined;
}

function workerFor(build: string, code: ArrayBuffer): Worker {
  if (running?.build !== build) {
    endWorker();
    running = { build, worker: new Worker(new URL('./worker.ts', import.meta.url), { type: 'module' }) };
    running.worker.onerror = endWorker;
    running.worker.postMessage({ code } satisfies Request);
  }
  return running.worker;
}

/** Readies the worker ahead of its first move. A failure here shows when that move is due. */
export function warmUp(build: string): void {
  download(build).then(
    (code) => running ?? workerFor(build, code),
    () => {},
  );
}

async function ask({ build, game, level, seed }: ComputerGame, signal: AbortSignal): Promise<Point> {
  const code = await download(build);
  if (signal.aborted) throw new Error('the move is no longer wanted');
  const worker = workerFor(build, code);
  return new Promise((resolve, reject) => {
    let watchdog: ReturnType<typeof setTimeout> | undefined;
    const stopListening = () => {
      clearTimeout(watchdog);
      signal.removeEventListener('abort', fail);
      worker.onmessage = null;
      worker.onerror = endWorker;
    };
    const fail = () => {
      stopListening();
      endWorker();
      reject(new Error('the engine gave no move'));
    };
    const expectLife = () => {
      clearTimeout(watchdog);
      watchdog = setTimeout(fail, SILENCE_MS);
    };
    worker.onerror = fail;
    worker.onmessage = ({ data }: MessageEvent<Reply>) => {
      if (data === 'working') return expectLife();
      if (data === 'failed') return fail();
      stopListening();
      resolve(data.point);
    };
    signal.addEventListener('abort', fail);
    expectLife();
    worker.postMessage({ position: positionAfter(game.moves, game.size), level, seed } satisfies Request);
  });
}

/** The computer's move. Aborting `signal` ends the worker, so the thinking stops at once and no reply can follow. */
export async function think(played: ComputerGame, signal: AbortSignal): Promise<Point> {
  try {
    return await ask(played, signal);
  } catch (error) {
    if (signal.aborted || error instanceof BuildGone) throw error;
    // The download may be what was wrong, as when a network's sign-in page answered for it.
    downloads.delete(played.build);
    return ask(played, signal);
  }
}
