// Times are milliseconds since 1970. Flags are 0 or 1, since SQLite has no booleans.

import type { Generated, Kysely, Selectable } from 'kysely';
import type { Claim, Verdict } from '../../protocol/players.ts';
import type { Side } from '../../rules/board.ts';

interface Players {
  id: string;
  name: string;
  /** The name as it is compared. Null for a guest, and for a deleted account. */
  name_key: string | null;
  password_hash: string | null;
  recovery_hash: string | null;
  created_at: number;
  rating: Generated<number>;
  deviation: Generated<number>;
  volatility: Generated<number>;
  rated_at: number | null;
  /** Rated games as X less rated games as O. */
  side_balance: Generated<number>;
  /** Aborted a game as O, and has not played O since. */
  owes_o: Generated<number>;
  aborts: Generated<number>;
  aborted_at: Generated<number>;
  points: Generated<number>;
  /** The best result, as the points of its level and its moves. */
  best_points: Generated<number>;
  best_moves: Generated<number>;
}

interface Games {
  id: string;
  x_id: string;
  o_id: string;
  rated: number;
  /** Made by quick pairing, where aborting earns a wait. */
  paired: number;
  version: number;
  /** JSON: see `games/store.ts`. */
  state: string;
  /** When the game ends if nobody acts. Null once it is over. */
  deadline: number | null;
  created_at: number;
  ended_at: number | null;
  /** `x`, `o`, `draw` or `aborted`. */
  result: string | null;
}

export interface Tables {
  facts: { name: 'schema_version' | 'alive_at'; value: number };
  players: Players;
  sessions: { token_hash: string; player_id: string; expires_at: number };
  games: Games;
  challenges: {
    id: string;
    sender_id: string;
    rated: number;
    initial_ms: number | null;
    increment_ms: number | null;
    side: Side | null;
    created_at: number;
    game_id: string | null;
  };
  wins: Claim & {
    player_id: string;
    status: Verdict['status'];
    /** The seed, once accepted. It is unique, which is what makes a seed count once. */
    counted_seed: string | null;
    created_at: number;
  };
  /** The WebAssembly, in Base64. */
  engine_builds: { id: string; simd: string; scalar: string };
}

export type Database = Kysely<Tables>;
export type Player = Selectable<Players>;
export type GameRow = Selectable<Games>;
