// Checks the stored history against what the players saw, and against itself.

import { makePoint } from '../../src/notation/pos.ts';
import { afterPeriod, type Rating, ratingAt } from '../../src/online/glicko.ts';
import type { Snapshot } from '../../src/protocol/game.ts';
import { opponent, SIDES } from '../../src/rules/board.ts';
import { playOut } from '../../src/rules/game.ts';
import { decodeState } from '../../src/server/games/state.ts';
import type { GameRow, Player, Tables } from '../../src/server/platform/database/tables.ts';

/** Thinking, and the 2 s for which a process may be silent before that counts as an outage. */
export const MAX_TURN_MS = 3500;

export type SeenSnapshot = Pick<Snapshot, 'id' | 'version' | 'moves' | 'result'>;

export interface History {
  readonly games: readonly GameRow[];
  readonly players: readonly Player[];
  readonly challenges: readonly Tables['challenges'][];
  readonly merits: readonly Tables['merits'][];
  readonly snapshots: readonly SeenSnapshot[];
  /** When the players' own network was at fault. */
  readonly excusedPeriods: readonly { readonly from: number; readonly to: number }[];
}

const isSame = (a: unknown, b: unknown) => JSON.stringify(a) === JSON.stringify(b);

function* checkSnapshots({ games, snapshots }: History) {
  const stored = new Map(games.map((row) => [row.id, { row, game: decodeState(row.state).online.game }]));
  const byVersion = new Map<string, SeenSnapshot>();
  for (const seen of snapshots) {
    const { row, game } = stored.get(seen.id) ?? {};
    const moves = game?.moves.slice(0, seen.moves.length).map((point) => makePoint(point, game.size));
    if (!row || row.version < seen.version || !isSame(moves, seen.moves))
      yield `${seen.id}: moves were seen that are not stored`;
    if (seen.result && !isSame(seen.result, game?.outcome)) yield `${seen.id}: another result was seen than is stored`;
    const other = byVersion.get(`${seen.id} ${seen.version}`) ?? seen;
    if (!isSame([other.moves, other.result], [seen.moves, seen.result])) yield `${seen.id}: one version was two games`;
    byVersion.set(`${seen.id} ${seen.version}`, seen);
  }
}

/** The longest that any turn was charged, in the games that had no excuse. */
export function longestTurn({ games, excusedPeriods }: Pick<History, 'games' | 'excusedPeriods'>): number {
  const unexcused = games.filter(
    (row) => !excusedPeriods.some(({ from, to }) => from <= (row.ended_at ?? to) && row.created_at <= to),
  );
  return unexcused.reduce((max, row) => Math.max(max, ...(decodeState(row.state).online.game.clock?.spent ?? [])), 0);
}

/** Every player means to play to five, so any other ending is a loss to an outage. */
function* checkGames({ games, excusedPeriods }: History) {
  for (const row of games) {
    const { moves, outcome } = decodeState(row.state).online.game;
    const replayed = playOut(moves);
    if (outcome?.reason !== 'five')
      yield `${row.id}: ${outcome ? `ended by "${outcome.reason}"` : `never ended, after ${moves.length} moves`}`;
    else if (!replayed.ok || !isSame(replayed.game.outcome, outcome) || row.result !== outcome.winner)
      yield `${row.id}: its result is not that of its moves`;
    const charged = longestTurn({ games: [row], excusedPeriods });
    if (charged > MAX_TURN_MS) yield `${row.id}: a turn was charged ${charged} ms`;
  }
}

function* checkPlayers({ games, players, merits }: History) {
  const fresh = () => ({
    rating: 1500,
    deviation: 350,
    volatility: 0.06,
    rated_at: null as number | null,
    won: 0,
    games: 0,
  });
  const recomputed = new Map(players.map(({ id }) => [id, fresh()]));
  const ended = games.filter(({ result }) => result).sort((a, b) => (a.ended_at ?? 0) - (b.ended_at ?? 0));
  for (const { x_id, o_id, result, rated, ended_at } of ended) {
    const sides = { x: recomputed.get(x_id) ?? fresh(), o: recomputed.get(o_id) ?? fresh() };
    const before = { x: ratingAt(sides.x, ended_at ?? 0), o: ratingAt(sides.o, ended_at ?? 0) };
    for (const side of SIDES) {
      sides[side].games++;
      sides[side].won += Number(result === side);
      if (!rated || result === 'aborted') continue;
      const score = result === 'draw' ? 0.5 : Number(result === side);
      Object.assign(sides[side], afterPeriod(before[side], [{ opponent: before[opponent(side)], score }]), {
        rated_at: ended_at,
      });
    }
  }
  const figures = ({ rating, deviation, volatility }: Rating) => [rating, deviation, volatility];
  for (const player of players) {
    const wanted = recomputed.get(player.id) ?? fresh();
    if (!isSame(figures(player), figures(wanted))) yield `${player.id}: the rating is not that of the games`;
    if (player.games !== wanted.games || player.x_won + player.o_won !== wanted.won)
      yield `${player.id}: the counts are not those of the games`;
  }
  for (const board of ['rating', 'provisional'] as const) {
    const counted = merits.flatMap((row) => (row.board === board ? Array(row.players).fill(row.merit) : []));
    if (!isSame(counted.sort(), players.flatMap((player) => player[`${board}_merit`] ?? []).sort()))
      yield 'the leaderboard counts other players than it lists';
  }
}

function* checkPairing({ games, challenges }: History) {
  const accepted = new Set(challenges.map(({ game_id }) => game_id));
  const freeFrom = new Map<string, number>();
  for (const row of [...games].sort((a, b) => a.created_at - b.created_at)) {
    if (!row.paired && !accepted.has(row.id)) yield `${row.id}: a challenge made two games`;
    for (const id of [row.x_id, row.o_id]) {
      if (row.paired && row.created_at < (freeFrom.get(id) ?? 0)) yield `${row.id}: ${id} was paired while in a game`;
      freeFrom.set(id, Math.max(freeFrom.get(id) ?? 0, row.ended_at ?? Infinity));
    }
  }
}

/** All that is wrong, a line each. */
export const audit = (history: History): string[] => [
  ...new Set([checkSnapshots, checkGames, checkPlayers, checkPairing].flatMap((check) => [...check(history)])),
];
