// Times are milliseconds by the site's clock. `created_on` is the system's date, to be shown; where it is null,
// `created_at` stands for it. Flags are 0 or 1, since SQLite has no booleans.

import { type Generated, type Kysely, PostgresAdapter, type Selectable } from 'kysely';
import type { Format, Pairing } from '../../../online/tournament/pairings.ts';
import type { Language } from '../../../protocol/languages.ts';
import type { BoardName, Claim, Verdict } from '../../../protocol/players.ts';
import type { Pool } from '../../../protocol/pools.ts';
import type { NotificationKind } from '../../../protocol/push.ts';
import type { EntrantStatus, TournamentSummary } from '../../../protocol/tournaments.ts';
import type { Side } from '../../../rules/board.ts';
import type { Outcome } from '../../../rules/outcome.ts';
import type { Opening, Rule, Ruleset } from '../../../rules/ruleset.ts';

interface Players {
  id: string;
  name: string;
  /** The name as it is compared. Null for a guest, and for a deleted account. */
  name_key: string | null;
  /** What the name shares with its look-alikes. See `online/look-alikes.ts`. */
  name_skeleton: string | null;
  password_hash: string | null;
  recovery_hash: string | null;
  /** The player has said that they kept this code. */
  recovery_confirmed: Generated<number>;
  created_at: number;
  created_on: number | null;
  rating: Generated<number>;
  deviation: Generated<number>;
  volatility: Generated<number>;
  rated_at: number | null;
  /** The ids of different opponents in rated games, between spaces, up to as many as the rating board asks for. */
  opponents: Generated<string>;
  /** Rated games as X less rated games as O. */
  side_balance: Generated<number>;
  /** The rating and the balance of slow games. This balance counts a game from its start, since many run at once. */
  slow_rating: Generated<number>;
  slow_deviation: Generated<number>;
  slow_volatility: Generated<number>;
  slow_rated_at: number | null;
  slow_side_balance: Generated<number>;
  /** The same under tournament rules, whose balance is of games opened. */
  swap2_rating: Generated<number>;
  swap2_deviation: Generated<number>;
  swap2_volatility: Generated<number>;
  swap2_rated_at: number | null;
  swap2_opponents: Generated<string>;
  swap2_side_balance: Generated<number>;
  /** Aborted a game as O, and has not played O since. */
  owes_o: Generated<number>;
  aborts: Generated<number>;
  aborted_at: Generated<number>;
  points: Generated<number>;
  /** The best result, as the points of its level and its moves. */
  best_points: Generated<number>;
  best_moves: Generated<number>;
  /** Games that have ended, aborted ones too; and those with a result, by side. */
  games: Generated<number>;
  x_won: Generated<number>;
  x_drawn: Generated<number>;
  x_lost: Generated<number>;
  o_won: Generated<number>;
  o_drawn: Generated<number>;
  o_lost: Generated<number>;
  banned_at: number | null;
  /** Set at sign-up, for good. */
  is_bot: Generated<number>;
  /** The class whose teacher made this account, while it may meet only that class. It outlasts the class. */
  confined_to: string | null;
  /** How often a teacher has lifted a lock-out. Wrong guesses are counted afresh each time. */
  unlocks: Generated<number>;
  /** The player's score on each leaderboard. Null where they are not on it. See `ratings/scores.ts`. */
  rating_merit: number | null;
  provisional_merit: number | null;
  swap2_merit: number | null;
  swap2_provisional_merit: number | null;
  best_merit: number | null;
  points_merit: number | null;
  bots_merit: number | null;
  /** When time alone will have changed those. */
  relist_at: number | null;
}

interface Games {
  id: string;
  /** Under Swap2, the opener is X until sides are chosen. */
  x_id: string;
  o_id: string;
  rule: Generated<Rule>;
  opening: Generated<Opening>;
  rated: number;
  /** Made by quick pairing, where aborting earns a wait. */
  paired: number;
  /** A confined pupil plays in it, or it is of a class's tournament. So it is in no public list or export. */
  is_private: Generated<number>;
  /** Days a move. Null for a live game. */
  days: number | null;
  /** When the mover in a slow game is to be told that the deadline is near. */
  remind_at: number | null;
  /** The challenge that a slow game came from. */
  challenge_id: string | null;
  /** Rises with every change that a snapshot shows. */
  version: number;
  /** Rises with every write, each of which is conditional on it. */
  revision: Generated<number>;
  /** JSON: see `games/state.ts`. */
  state: string;
  /** No later than when the game ends if nobody acts. Null once it is over. */
  deadline: number | null;
  // These three are copied from `state`, for queries on games in play. They are null where an older release wrote it.
  plies: number | null;
  /** While the players have yet to be there together: until when they may take. */
  meet_by: number | null;
  /** The lease of one of the processes that the players are connected to. Empty if neither is. */
  lease: string | null;
  created_at: number;
  created_on: number | null;
  ended_at: number | null;
  result: Side | 'draw' | 'aborted' | null;
}

interface Tournaments extends Ruleset {
  id: string;
  code: string;
  organiser_id: string;
  /** Only this class sees it. It outlasts the class. */
  class_id: string | null;
  name: string;
  format: Format;
  rated: number;
  initial_ms: number | null;
  increment_ms: number | null;
  rounds: number | null;
  /** Of an arena. */
  duration_ms: number | null;
  /** Null where the organiser starts each round. */
  break_ms: number | null;
  games_per_round: number;
  listed: number;
  admits_bots: number;
  state: TournamentSummary['state'];
  round: number;
  is_held: number;
  started_at: number | null;
  /** The site's total downtime at the start. An arena is given back what has been added since. */
  downtime: number | null;
  /** Null while the round goes on. */
  round_ended_at: number | null;
  ended_early: TournamentSummary['endedEarly'];
  /** Rises with every write, to it or to its entrants and pairings, each of which has the revision of its last. */
  revision: number;
  changed_at: number;
  /** When the runner must next look at it. */
  wake_at: number | null;
  created_at: number;
}

export interface Tables {
  facts: { name: 'schema_version'; value: number };
  /** See `leases/leases.ts`. */
  leases: {
    id: string;
    process: string;
    capacity: number;
    taken_at: number;
    alive_at: number;
    /** When it was found to be over. */
    ended_at: number | null;
    /** If no process was serving when it was taken: since when. */
    down_since: number | null;
    /** The site's time less the system's date, at the last renewal. */
    skew: number;
    /** How long the site had been down, in all its life, when it was taken. Null if a release without slow games took it. */
    downtime: number | null;
  };
  /** A seek stands while its lease does. Its ticket tells it from the player's next one. */
  seeks: Ruleset & {
    player_id: string;
    ticket: string;
    lease: string;
    pool: Pool;
    rated: number;
    opponent: string | null;
    since: number;
  };
  /** The buckets of `SharedRateLimiter`. */
  allowances: { key: string; full_at: number };
  /** How many players have each leaderboard score, so that a place is a short sum however many there are. */
  merits: { board: BoardName; merit: number; players: number };
  players: Players;
  /** Only a program's token has an id and a date. See `players/tokens.ts`. */
  sessions: {
    token_hash: string;
    player_id: string;
    expires_at: number;
    token_id: Generated<string | null>;
    created_on: Generated<number | null>;
  };
  /** The game that each connected bot offers. See `bots/online-bots.ts`. */
  online_bots: Ruleset & {
    player_id: string;
    ticket: string;
    initial_ms: number | null;
    increment_ms: number | null;
    is_busy: number;
    renewed_at: number;
  };
  games: Games;
  /** Endings that have yet to be handled. See `games/endings.ts`. */
  endings: { game_id: string; ended_at: number; winner: Side | null; reason: Outcome['reason'] };
  /** Finished slow games with news for a player: the result, or the offer of a rematch. */
  unseen_games: { player_id: string; game_id: string; created_at: number };
  challenges: Ruleset & {
    id: string;
    sender_id: string;
    /** The only player who may accept it. */
    recipient_id: string | null;
    rated: number;
    initial_ms: number | null;
    increment_ms: number | null;
    /** Days a move. Null for a live game. */
    days: number | null;
    side: Side | null;
    /** It is not used up: each player who accepts it gets a game. */
    reusable: number;
    /** It is shown in the lobby. */
    listed: number;
    declined: number;
    /** The sender's, for the link's preview. */
    language: Language | null;
    created_at: number;
    /** Null for a live game's, which lasts a day. */
    expires_at: number | null;
    game_id: string | null;
  };
  blocks: { player_id: string; blocked_id: string };
  /** The site's one VAPID key pair. */
  push_keys: { id: number; public_key: string; private_key: string };
  /** A subscription counts for as long as the session that made it. Its id is the hash of its endpoint. */
  push_subscriptions: {
    id: string;
    player_id: string;
    token_hash: string;
    endpoint: string;
    p256dh: string;
    auth: string;
    language: Language;
    /** The kinds of notification that are wanted, between spaces. */
    kinds: string;
    /** The site's host name, as the device knows it. */
    host: string;
    created_at: number;
  };
  /** The queue of push messages. A subject is a game or a challenge, and a later message about it replaces an earlier one. */
  notifications: {
    subscription_id: string;
    subject_id: string;
    kind: NotificationKind;
    /** Tells a message from the one that replaces it. */
    ticket: string;
    attempts: number;
    due_at: number;
  };
  wins: Claim & {
    player_id: string;
    status: Verdict['status'];
    /** The seed, once accepted. It is unique, which is what makes a seed count once. */
    counted_seed: string | null;
    /** The same for the same game under any symmetry. See `points/repeats.ts`. */
    game_key: string | null;
    created_at: number;
    created_on: number | null;
    /** The lease of the process that is replaying it. */
    lease: string | null;
  };
  /** See `online/progress.ts`. An account's entries have rising sequence numbers, in the order of their last change. */
  progress: { player_id: string; key: string; version: number; data: string; sequence: number };
  classes: {
    id: string;
    code: string;
    teacher_id: string;
    name: string;
    /** The accounts that the teacher made are not confined. */
    is_open: number;
    /** JSON: see `protocol/classes.ts`. */
    homework: string | null;
    homework_at: number | null;
    created_at: number;
  };
  pupils: { class_id: string; player_id: string; real_name: string; is_made: number };
  tournaments: Tournaments;
  entrants: {
    tournament_id: string;
    /** From 0, in the order of joining. */
    number: number;
    player_id: string;
    status: EntrantStatus;
    /** When they joined. It seeds the field. */
    rating: number;
    /** In a round robin's Berger table. */
    seat: number | null;
    revision: number;
  };
  /** Its players are entrants' numbers. One with neither a game nor a result is waiting to start. */
  pairings: Pairing & {
    tournament_id: string;
    /** From 0, in the order of pairing. */
    number: number;
    round: number;
    /** The second game of a pair in its round. It starts when the pairing before it has a result. */
    is_return: number;
    game_id: string | null;
    is_forfeit: number;
    is_corrected: number;
    revision: number;
  };
  /** The WebAssembly, in Base64. */
  engine_builds: { id: string; simd: string; scalar: string };
}

export type Database = Kysely<Tables>;
export type Player = Selectable<Players>;
export type GameRow = Selectable<Games>;

export const dateOf = (row: { created_at: number; created_on: number | null }): number =>
  row.created_on ?? row.created_at;

export const isPostgres = (db: Database): boolean => db.getExecutor().adapter instanceof PostgresAdapter;
