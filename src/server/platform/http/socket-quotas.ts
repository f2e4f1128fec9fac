// The open sockets, counted against a limit for the whole process, for each address and for each player.

import { LIMITS } from '../limits/limits.ts';
import type { Session } from './client.ts';

export interface SocketOwner {
  readonly address: string;
  readonly session: Session | undefined;
  /** A player of a game in play, who comes before spectators and the lobby. */
  readonly isPlaying: boolean;
}

/** The sockets that share a limit. Both sets have the oldest first. */
class Group<Socket> {
  readonly all = new Set<Socket>();
  /** Those of spectators and of the lobby, which are dropped to make room for a player. */
  readonly evictable = new Set<Socket>();
}

const PROCESS = '';
const keyOfPlayer = (playerId: string): string => `player ${playerId}`;

export class SocketQuotas<Socket> {
  readonly #max: number;
  readonly #maxPerAddress: number;
  readonly #groups = new Map<string, Group<Socket>>();
  readonly #keys = new Map<Socket, string[]>();

  constructor(max: number, maxPerAddress: number) {
    this.#max = max;
    this.#maxPerAddress = maxPerAddress;
  }

  get count(): number {
    return this.#keys.size;
  }

  get playerCount(): number {
    return this.count - (this.#groups.get(PROCESS)?.evictable.size ?? 0);
  }

  socketsOf = (playerId: string): Socket[] => [...(this.#groups.get(keyOfPlayer(playerId))?.all ?? [])];

  /** The sockets that must be dropped to let `owner` open one, or undefined if there is no room. */
  evictionsFor(owner: SocketOwner): Socket[] | undefined {
    const evicted: Socket[] = [];
    for (const { key, max, isWaived } of this.#limitsOn(owner)) {
      const group = this.#groups.get(key) ?? new Group<Socket>();
      // An eviction from a narrower group may have made room in this one too.
      if (group.all.size < max || evicted.some((socket) => group.all.has(socket))) continue;
      if (!owner.isPlaying) return undefined;
      const [oldest] = group.evictable;
      if (oldest) evicted.push(oldest);
      else if (!isWaived) return undefined;
    }
    return evicted;
  }

  add(socket: Socket, owner: SocketOwner): void {
    const keys = this.#limitsOn(owner).map(({ key }) => key);
    this.#keys.set(socket, keys);
    for (const key of keys) {
      const group = this.#groups.get(key) ?? new Group<Socket>();
      this.#groups.set(key, group);
      group.all.add(socket);
      if (!owner.isPlaying) group.evictable.add(socket);
    }
  }

  delete(socket: Socket): void {
    for (const key of this.#keys.get(socket) ?? []) {
      const group = this.#groups.get(key);
      group?.all.delete(socket);
      group?.evictable.delete(socket);
      if (group?.all.size === 0) this.#groups.delete(key);
    }
    this.#keys.delete(socket);
  }

  /** The narrowest first. */
  #limitsOn({ address, session }: SocketOwner): { key: string; max: number; isWaived?: boolean }[] {
    const own = session && keyOfPlayer(session.playerId);
    // Others behind the same router may fill its quota with games of their own.
    const isWaived = own !== undefined && (this.#groups.get(own)?.all.size ?? 0) < LIMITS.assuredSocketsPerPlayer;
    return [
      ...(own ? [{ key: own, max: LIMITS.socketsPerPlayer }] : []),
      { key: `address ${address}`, max: this.#maxPerAddress, isWaived },
      { key: PROCESS, max: this.#max },
    ];
  }
}
