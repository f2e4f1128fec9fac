// Which account each win against the computer belongs to, and the ranking points that follow.

import { computed, signal } from '@preact/signals';
import { pointsAt, type Standing, standingOf } from '../../online/points.ts';
import { movesBy } from '../../rules/game.ts';
import { isDefaultRules } from '../../rules/ruleset.ts';
import { canonicalMoves } from '../../rules/symmetry.ts';
import { account, storedSession } from '../session/session.ts';
import { archive } from '../storage/archive.ts';
import type { ComputerGame, WinStatus } from '../storage/formats.ts';

const isRankedWin = ({ game, side, level, practice }: ComputerGame): boolean =>
  game.outcome?.winner === side && !practice && isDefaultRules(game) && pointsAt(level) > 0;

const wins = computed(() =>
  archive.value.flatMap((played) => (played.kind === 'computer' && isRankedWin(played) ? played : [])),
);

export const statusOf = ({ seed }: ComputerGame): WinStatus =>
  storedSession.state.value.wins[seed] ?? { accountId: null, state: 'waiting' };

export function setStatuses(statuses: Record<string, WinStatus>): void {
  const known = storedSession.state.peek();
  storedSession.set({ ...known, wins: { ...known.wins, ...statuses } });
}

/** A win that was made with nobody signed in goes to the next account that is. */
const isOwn = ({ accountId }: WinStatus): boolean => accountId === null || accountId === account.value?.id;

/** The current player's wins that the server has not yet verified. */
export const waitingWins = computed(() =>
  wins.value.filter((win) => statusOf(win).state === 'waiting' && isOwn(statusOf(win))),
);

/** Whether some wins on this device belong to an account. */
export const hasAccountWins = computed(() =>
  wins.value.map(statusOf).some(({ state, accountId }) => state === 'counted' || accountId !== null),
);

/** What the game has earned the current player. */
export function pointsFor(played: ComputerGame): number {
  const status = statusOf(played);
  const isCounted = status.state === 'counted' && status.accountId === account.value?.id;
  return isRankedWin(played) && (isCounted || (status.state === 'waiting' && isOwn(status)))
    ? pointsAt(played.level)
    : 0;
}

/** Gives a game that has just ended to whoever is signed in. The very same game counts once, as on the server. */
export function creditWin(played: ComputerGame): void {
  if (!isRankedWin(played)) return;
  const accountId = account.value?.id ?? null;
  const keyOf = ({ level, game }: ComputerGame) => level + canonicalMoves(game.moves, game.size);
  const counted = wins.value.filter(
    (win) => statusOf(win).state === 'counted' && accountId && statusOf(win).accountId === accountId,
  );
  const isRepeated = [...waitingWins.value, ...counted].some(
    (win) =>
      win.seed !== played.seed && win.game.moves.length === played.game.moves.length && keyOf(win) === keyOf(played),
  );
  setStatuses({ [played.seed]: { accountId, state: isRepeated ? 'repeated' : 'waiting' } });
}

/** The account's standing from before an upload. A newer one may already include the win, which would count twice. */
export const standingBefore = signal<(Standing & { readonly id: string }) | undefined>(undefined);

/** The standing of the account, if one is signed in, plus the wins that wait to be uploaded. */
export const standing = computed((): Standing => {
  const before = standingBefore.value;
  const base = before && before.id === account.value?.id ? before : account.value;
  const waiting = waitingWins.value.map(({ level, game, side }) => ({ level, moves: movesBy(game, side) }));
  return {
    points: (base?.points ?? 0) + standingOf(waiting).points,
    best: standingOf(base?.best ? [base.best, ...waiting] : waiting).best,
  };
});
