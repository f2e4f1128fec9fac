// The device's copy of the player's slow games. It is all that the pages read, so they work with no connection.

import { computed, effect } from '@preact/signals';
import { pointsIn } from '../../notation/pos.ts';
import type { Snapshot } from '../../protocol/game.ts';
import type { TurnUpdate } from '../../protocol/turns.ts';
import { SIDES, type Side, STANDARD_SIZE } from '../../rules/board.ts';
import { type Game, newGame } from '../../rules/game.ts';
import { rulesetOf } from '../../rules/ruleset.ts';
import { queueForPuzzles } from '../mistakes/search.ts';
import { me } from '../session/session.ts';
import { persisted } from '../storage/device.ts';
import { type SlowGame, TURNS } from './format.ts';

const NONE = { playerId: '', games: {}, challenges: [] };
const stored = persisted('senk.turns', TURNS, () => NONE);
const own = computed(() => (stored.state.value.playerId === me.value?.id ? stored.state.value : NONE));

/** By id: those in play, and finished ones that the player has yet to look at. */
export const slowGames = computed((): Readonly<Record<string, SlowGame>> => own.value.games);

/** Those that wait for the player's answer, and the player's own that were declined. */
export const challenges = computed(() => own.value.challenges);

// Whoever has the phone next must not find them.
effect(() => {
  if (me.value === null && stored.state.value.playerId) stored.set(NONE);
});

export const ownSide = ({ players }: Snapshot): Side | undefined =>
  SIDES.find((side) => players[side].id === me.value?.id);

/** A snapshot that was stored before there were other rules names none. */
export const gameOf = (snapshot: Snapshot, unsentPoint = ''): Game => ({
  ...newGame(null, STANDARD_SIZE, rulesetOf(snapshot)),
  moves: pointsIn(snapshot.moves.join('') + unsentPoint, STANDARD_SIZE),
  choices: snapshot.choices ?? [],
  drawOffer: snapshot.drawOffer,
  outcome: snapshot.result,
});

export const slowGameOf = (snapshot: Snapshot, receivedAt: number): SlowGame => ({
  snapshot,
  dueAt: snapshot.countdowns[0] ? receivedAt + snapshot.countdowns[0].ms : null,
});

function save(games: Record<string, SlowGame>, waiting = challenges.peek()): void {
  for (const { snapshot } of Object.values(games)) {
    const side = ownSide(snapshot);
    if (side && snapshot.result && slowGames.peek()[snapshot.id]?.snapshot.result === null)
      queueForPuzzles(gameOf(snapshot), side);
  }
  stored.set({ playerId: me.peek()?.id ?? '', games, challenges: waiting });
}

/** Keeps a snapshot of one of the player's slow games, unless a later one is here. */
export function keepSnapshot(snapshot: Snapshot): void {
  const games = slowGames.peek();
  const isNews = snapshot.version > (games[snapshot.id]?.snapshot.version ?? -1);
  if (snapshot.daysPerMove && ownSide(snapshot) && isNews)
    save({ ...games, [snapshot.id]: slowGameOf(snapshot, Date.now()) });
}

export function forgetGame(id: string): void {
  const { [id]: _forgotten, ...rest } = slowGames.peek();
  save(rest);
}

export const knownVersions = (): Record<string, number> =>
  Object.fromEntries(Object.values(slowGames.peek()).map(({ snapshot }) => [snapshot.id, snapshot.version]));

/** `known` is what the request said. A game that has changed here since is newer than the answer, and stays. */
export function applyUpdate(update: TurnUpdate, known: Record<string, number>): void {
  const before = slowGames.peek();
  const games: Record<string, SlowGame> = {};
  const listed = [...update.games, ...update.unseen.map((id) => ({ id, dueAt: null }))];
  for (const { id, dueAt } of listed) {
    const snapshot = update.snapshots.find((sent) => sent.id === id) ?? before[id]?.snapshot;
    if (snapshot) games[id] = { snapshot, dueAt: dueAt && Date.now() + dueAt - update.now };
  }
  for (const [id, game] of Object.entries(before)) {
    const { version } = game.snapshot;
    if (version !== known[id] && version >= (games[id]?.snapshot.version ?? 0)) games[id] = game;
  }
  save(games, update.challenges);
}
