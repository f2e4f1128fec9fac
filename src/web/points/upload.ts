// Uploads the wins against the computer that this device holds, once the player is signed in.

import { effect, signal, untracked } from '@preact/signals';
import { makePos } from '../../notation/pos.ts';
import type { Verdict } from '../../protocol/players.ts';
import { failureOf, request } from '../api/http.ts';
import { account, fetchMe, isConfirmed } from '../session/session.ts';
import type { ComputerGame, WinStatus } from '../storage/formats.ts';
import { setStatuses, standingBefore, waitingWins } from './points.ts';

const RETRY_MS = 60_000;
const FIRST_POLL_MS = 500;
/** Refusals that sending again would not change. */
const FINAL = ['seed-used', 'not-a-win', 'unknown-build', 'malformed'];

const sleep = (ms: number) => new Promise((done) => setTimeout(done, ms));

/** Submits a win and polls for the verdict. That is idempotent, so a reload may interrupt this anywhere. */
async function submitWin({ build, level, seed, side, game }: ComputerGame): Promise<WinStatus['state']> {
  try {
    let { status } = await request<Verdict>('wins', {
      build,
      level,
      seed,
      side,
      moves: makePos(game.moves, game.size),
    });
    for (let waitMs = FIRST_POLL_MS; status === 'queued'; waitMs = Math.min(2 * waitMs, RETRY_MS)) {
      await sleep(waitMs);
      ({ status } = await request<Verdict>(`wins/${seed}`));
    }
    return status === 'accepted' ? 'counted' : status === 'repeated' ? 'repeated' : 'refused';
  } catch (error) {
    if (FINAL.includes(failureOf(error))) return 'refused';
    throw error;
  }
}

async function upload(win: ComputerGame, player: NonNullable<typeof account.value>): Promise<void> {
  const accountId = player.id;
  if (standingBefore.value?.id !== accountId) standingBefore.value = player;
  setStatuses({ [win.seed]: { accountId, state: 'waiting' } });
  const state = await submitWin(win);
  // In one batch, so that the win is never counted both as waiting and in the account's points.
  await fetchMe(() => {
    setStatuses({ [win.seed]: { accountId, state } });
    standingBefore.value = undefined;
  });
}

/** Uploads each win as soon as it can, the oldest first. */
export function startUploadingWins(): void {
  const state = signal<'idle' | 'sending' | 'failed'>('idle');
  const retry = () => {
    if (state.value === 'failed') state.value = 'idle';
  };
  addEventListener('online', retry);
  effect(() => {
    const player = account.value;
    const win = player && isConfirmed.value && state.value === 'idle' && [...waitingWins.value].pop();
    if (!win) return;
    state.value = 'sending';
    untracked(() => upload(win, player)).then(
      () => {
        state.value = 'idle';
      },
      () => {
        state.value = 'failed';
        setTimeout(retry, RETRY_MS);
      },
    );
  });
}
