// The sockets that follow tournaments. A phone is told at once of what concerns its player. The standings come less
// and less often as a round goes on, so that a round costs about the same however large and long it is.

import type { Board, TournamentEvent, TournamentView } from '../../protocol/tournaments.ts';
import type { Store } from '../platform/database/store.ts';
import type { Client } from '../platform/http/client.ts';
import type { Leases } from '../platform/leases/leases.ts';
import { logUnlessRefused } from '../platform/reporting/refused.ts';
import { boardOf, liveBoards } from './boards.ts';
import { memoised, type StoredTournament, type TournamentCache } from './cache.ts';
import { standingRowsOf, summaryOf } from './views.ts';

export const FOLLOW_MS = 400;
const SHOWN = { phone: { standings: 8, boards: 4 }, projector: { standings: 40, boards: 64 } };
/** After this many bytes in a round, a phone waits between updates, and twice as long each time. */
const FREE_BYTES = 10_000;
const FIRST_WAIT_MS = 8000;
/** The least that a phone waits while its player is at their board. */
const PLAYING_WAIT_MS = 60_000;
/** The count also starts afresh after this long, since an arena and the time before the start have no rounds. */
const MAX_PERIOD_MS = 900_000;
const SENT_AT_ONCE = 100;

export type Screen = keyof typeof SHOWN;
type Part = keyof TournamentView;

interface Follower {
  readonly screen: Screen;
  /** Each part as it was last sent, in JSON. */
  sent: Partial<Record<Part, string>>;
  /** What it must be told at once, as it was last sent. */
  news: string;
  period: { readonly round: number; readonly since: number; bytes: number; waitMs: number; sentAt: number };
}

const ownViewsOf = memoised((stored) => {
  const { row, entrants, pairings } = stored;
  const standings = new Map(standingRowsOf(stored).map((standing) => [standing.playerId, standing]));
  const inPlay = pairings.filter(({ result }) => result === null);
  const gameIds = new Map(
    inPlay.flatMap(({ x, o, game_id }) => (game_id ? [[x, game_id] as const, [o, game_id] as const] : [])),
  );
  const bye = pairings.findLast(({ round, o }) => round === row.round && o === null);
  return new Map(
    entrants.map(({ player_id, number, status }): [string | undefined, TournamentView['own']] => [
      player_id,
      {
        status,
        standing: standings.get(player_id) ?? null,
        gameId: gameIds.get(number) ?? null,
        hasBye: bye?.x === number,
      },
    ]),
  );
});

export class Followers {
  readonly #store: Store;
  readonly #leases: Leases;
  readonly #tournaments: TournamentCache;
  readonly #byTournament = new Map<string, Map<Client<TournamentEvent>, Follower>>();

  constructor(store: Store, leases: Leases, tournaments: TournamentCache) {
    this.#store = store;
    this.#leases = leases;
    this.#tournaments = tournaments;
  }

  /** The client hears first at the next refresh. */
  add(id: string, client: Client<TournamentEvent>, screen: Screen): void {
    const followers = this.#byTournament.get(id) ?? new Map();
    const period = { round: -1, since: 0, bytes: 0, waitMs: 0, sentAt: 0 };
    this.#byTournament.set(id, followers.set(client, { screen, sent: {}, news: '', period }));
    client.onClose(() => followers.delete(client) && followers.size === 0 && this.#byTournament.delete(id));
  }

  /** Call every `FOLLOW_MS`. */
  async refresh(): Promise<void> {
    for (const [id, followers] of [...this.#byTournament])
      await this.#refreshOne(id, followers).catch(logUnlessRefused);
  }

  async #refreshOne(id: string, followers: ReadonlyMap<Client<TournamentEvent>, Follower>): Promise<void> {
    const stored = await this.#tournaments.load(id);
    const inPlay = stored.pairings.filter(({ game_id, result }) => game_id && !result);
    const hasProjector = [...followers.values()].some(({ screen }) => screen === 'projector');
    const boards = {
      phone: inPlay.slice(0, SHOWN.phone.boards).map((pairing) => boardOf(stored, pairing)),
      projector: hasProjector ? await liveBoards(this.#store.db, stored, SHOWN.projector.boards) : [],
    };
    const shared = {
      phone: this.#sharedParts(stored, 'phone', boards.phone, inPlay.length),
      projector: this.#sharedParts(stored, 'projector', boards.projector, inPlay.length),
    };
    let sent = 0;
    for (const [client, follower] of [...followers])
      if (this.#update(client, follower, stored, shared[follower.screen]) && ++sent % SENT_AT_ONCE === 0)
        await new Promise(setImmediate);
  }

  #sharedParts(stored: StoredTournament, screen: Screen, boards: readonly Board[], games: number) {
    const standings = standingRowsOf(stored);
    const present = standings.filter(({ status }) => status === 'in').length;
    return {
      summary: JSON.stringify(summaryOf(stored.row, this.#leases.view)),
      counts: JSON.stringify({ players: standings.length, present, games } satisfies TournamentView['counts']),
      top: JSON.stringify(standings.slice(0, SHOWN[screen].standings)),
      boards: JSON.stringify(boards),
    };
  }

  /** Returns whether it sent anything. */
  #update(
    client: Client<TournamentEvent>,
    follower: Follower,
    stored: StoredTournament,
    shared: Record<Exclude<Part, 'own'>, string>,
  ): boolean {
    const { row } = stored;
    const now = this.#store.now();
    const playerId = client.session?.playerId;
    const own = ownViewsOf(stored).get(playerId) ?? null;
    if (follower.period.round !== row.round || now - follower.period.since > MAX_PERIOD_MS)
      follower.period = { round: row.round, since: now, bytes: 0, waitMs: 0, sentAt: 0 };
    const { period } = follower;
    const news = [
      row.state,
      row.round,
      row.round_ended_at,
      row.is_held,
      row.ended_early,
      own?.status,
      own?.gameId,
    ].join();
    const isUrgent = news !== follower.news || follower.screen === 'projector' || playerId === row.organiser_id;
    if (!isUrgent && now < period.sentAt + Math.max(period.waitMs, own?.gameId ? PLAYING_WAIT_MS : 0)) return false;

    const parts = { ...shared, own: JSON.stringify(own) };
    const changed = Object.entries(parts).filter(([part, json]) => json !== follower.sent[part as Part]);
    [follower.sent, follower.news] = [parts, news];
    if (changed.length === 0) return false;
    const text = `{"type":"tournament","now":${now},${changed.map(([part, json]) => `"${part}":${json}`).join()}}`;
    client.sendText(text);
    period.bytes += Buffer.byteLength(text);
    period.sentAt = now;
    if (period.bytes > FREE_BYTES && !isUrgent) period.waitMs = Math.max(FIRST_WAIT_MS, 2 * period.waitMs);
    return true;
  }
}
