// Sends the wins against the computer that this device holds, once the player is signed in.

import { effect } from '@preact/signals';
import { makePos } from '../../notation/pos.ts';
import type { Claim } from '../../protocol/players.ts';
import { archive, pointsFor } from '../history/archive.ts';
import { codeOf, request } from '../online/api.ts';
import { isSignedIn, refreshMe, remembered } from './session.ts';

const RETRY_MS = 60_000;
/** Refusals that sending again would not change. */
const FINAL = ['seed-used', 'not-a-win', 'unknown-build', 'malformed'];

let isSending = false;

function nextClaim(): Claim | undefined {
  const sent = new Set(remembered.state.peek().sentSeeds);
  for (const played of archive.value) {
    if (played.kind !== 'computer' || played.level === 'full' || pointsFor(played) === 0 || sent.has(played.seed))
      continue;
    const { build, level, seed, side, game } = played;
    return { build, level, seed, side, moves: makePos(game.moves, game.size) };
  }
  return undefined;
}

async function sendWins(): Promise<void> {
  let claim = isSignedIn() ? nextClaim() : undefined;
  if (isSending) return;
  isSending = true;
  try {
    for (; claim; claim = isSignedIn() ? nextClaim() : undefined) {
      await request('wins', claim).catch((error) => {
        if (!FINAL.includes(codeOf(error))) throw error;
      });
      const known = remembered.state.peek();
      remembered.set({ ...known, sentSeeds: [...known.sentSeeds, claim.seed] });
    }
  } catch {
    setTimeout(sendWins, RETRY_MS);
  }
  isSending = false;
}

/** Picks up an earlier session, and from then on sends each win as soon as it can. */
export function startOnline(): void {
  const resume = () => remembered.state.peek().hasSession && void refreshMe();
  resume();
  addEventListener('online', resume);
  // It reads the session and the archive before it first waits, and so runs again when either changes.
  effect(() => void sendWins());
}
