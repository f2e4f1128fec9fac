// Checks the stored history against what the players saw, and against itself.

import { makePoint } from '../../src/notation/pos.ts';
import { afterPeriod, type Rating, ratingAt } from '../../src/online/glicko.ts';
import type { Snapshot } from '../../src/protocol/game.ts';
import { SIDES } from '../../src/rules/board.ts';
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
  readonly tournaments: readonly Tables['tournaments'][];
  readonly entrants: readonly Tables['entrants'][];
  readonly pairings: readonly Tables['pairings'][];
  readonly snapshots: readonly SeenSnapshot[];
  /** When the players' own network was at fault. */
  readonly excusedPeriods: readonly { readonly from: number; readonly to: number }[];
}

const UNRATED = { rating: 1500, deviation: 350, volatility: 0.06, rated_at: null as number | null };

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

function* checkRatings({ games, players }: History) {
  const figures = ({ rating, deviation, volatility }: Rating) => [rating, deviation, volatility];
  const rated = games.filter((row) => row.rated && row.result && row.result !== 'aborted');
  rated.sort((a, b) => (a.ended_at ?? 0) - (b.ended_at ?? 0));
  for (const pace of ['live', 'slow'] as const) {
    const recomputed = new Map<string, typeof UNRATED>();
    for (const row of rated.filter(({ days }) => Boolean(days) === (pace === 'slow'))) {
      const at = row.ended_at ?? 0;
      const [x, o] = [row.x_id, row.o_id].map((id) => ratingAt(recomputed.get(id) ?? UNRATED, at)) as [Rating, Rating];
      const score = row.result === 'draw' ? 0.5 : Number(row.result === 'x');
      recomputed.set(row.x_id, { ...afterPeriod(x, [{ opponent: o, score }]), rated_at: at });
      recomputed.set(row.o_id, { ...afterPeriod(o, [{ opponent: x, score: 1 - score }]), rated_at: at });
    }
    for (const player of players) {
      const stored =
        pace === 'live' ? figures(player) : [player.slow_rating, player.slow_deviation, player.slow_volatility];
      if (!isSame(stored, figures(recomputed.get(player.id) ?? UNRATED)))
        yield `${player.id}: the ${pace} rating is not that of the games`;
    }
  }
}

function* checkCounts({ games, players, merits }: History) {
  for (const player of players) {
    const results = games.flatMap((row) =>
      SIDES.filter((side) => row.result && row[`${side}_id`] === player.id).map((side) => row.result === side),
    );
    if (player.games !== results.length || player.x_won + player.o_won !== results.filter(Boolean).length)
      yield `${player.id}: the counts are not those of the games`;
  }
  for (const board of ['rating', 'provisional'] as const) {
    const counted = merits.flatMap((row) => (row.board === board ? Array(row.players).fill(row.merit) : []));
    if (!isSame(counted.sort(), players.flatMap((player) => player[`${board}_merit`] ?? []).sort()))
      yield 'the leaderboard counts other players than it lists';
  }
}

function* checkPairing({ games, challenges, pairings }: History) {
  const accepted = new Set(challenges.map(({ game_id }) => game_id));
  const inTournaments = new Set(pairings.map(({ game_id }) => game_id));
  const freeFrom = new Map<string, number>();
  for (const row of [...games].sort((a, b) => a.created_at - b.created_at)) {
    const isPaired = row.paired || inTournaments.has(row.id);
    if (!isPaired && !accepted.has(row.id)) yield `${row.id}: a challenge or a pairing made two games`;
    for (const id of row.days ? [] : [row.x_id, row.o_id]) {
      if (isPaired && row.created_at < (freeFrom.get(id) ?? 0)) yield `${row.id}: ${id} was paired while in a game`;
      freeFrom.set(id, Math.max(freeFrom.get(id) ?? 0, row.ended_at ?? Infinity));
    }
  }
}

function* checkTournaments({ games, tournaments, entrants, pairings }: History) {
  const hasRepeats = (values: readonly unknown[]) => new Set(values).size < values.length;
  for (const { id, format, state, round, rounds, ended_early } of tournaments) {
    const own = pairings.filter(({ tournament_id }) => tournament_id === id);
    const field = entrants.filter(({ tournament_id }) => tournament_id === id);
    if (state === 'playing') yield `${id}: the tournament never ended`;
    for (const { x, o, game_id, result } of own.filter((pairing) => pairing.o !== null)) {
      const game = games.find((row) => row.id === game_id);
      const ids = [x, o].map((number) => field.find((entrant) => entrant.number === number)?.player_id);
      if (!isSame([game?.x_id, game?.o_id, game?.result], [...ids, result])) yield `${id}: a pairing is not its game`;
    }
    if (format === 'arena' || state === 'open') continue;
    if (round !== rounds && !ended_early) yield `${id}: a round was left out`;
    const first = own.filter(({ is_return }) => !is_return);
    if (hasRepeats(first.map(({ x, o }) => [x, o].sort().join()))) yield `${id}: a pair met twice`;
    for (let number = 1; number <= round; number++) {
      const paired = first.flatMap((pairing) => (pairing.round === number ? [pairing.x, pairing.o ?? []].flat() : []));
      if (hasRepeats(paired) || paired.length !== field.length) yield `${id}: round ${number} was not paired once`;
    }
  }
}

const CHECKS = [checkSnapshots, checkGames, checkRatings, checkCounts, checkPairing, checkTournaments];

/** All that is wrong, a line each. */
export const audit = (history: History): string[] => [...new Set(CHECKS.flatMap((check) => [...check(history)]))];
