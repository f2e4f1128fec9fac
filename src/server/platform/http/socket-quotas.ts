// The open sockets, counted against a limit for the whole process, for each address and for each player.

import type { Session } from '../../players/sessions.ts';
import { LIMITS } from '../limits/limits.ts';

export interface Applicant {
  readonly address: string;
  readonly session: Session | undefined;
  /** A player of a game in play, who comes before spectators and the lobby. */
  readonly isPlaying: boolean;
}

/** The sockets that share a limit. Both sets have the oldest first. */
class Group<Member> {
  readonly all = new Set<Member>();
  readonly onlookers = new Set<Member>();
}

const PROCESS = '';
const keyOfPlayer = (playerId: string): string => `player ${playerId}`;

export class Places<Member> {
  readonly #most: number;
  readonly #mostPerAddress: number;
  readonly #groups = new Map<string, Group<Member>>();
  readonly #keys = new Map<Member, string[]>();

  constructor(most: number, mostPerAddress: number) {
    this.#most = most;
    this.#mostPerAddress = mostPerAddress;
  }

  get count(): number {
    return this.#keys.size;
  }

  get playerCount(): number {
    return this.count - (this.#groups.get(PROCESS)?.onlookers.size ?? 0);
  }

  of = (playerId: string): Member[] => [...(this.#groups.get(keyOfPlayer(playerId))?.all ?? [])];

  /** The onlookers who must go to let the applicant in, or undefined if there is no room. */
  makeRoom(applicant: Applicant): Member[] | undefined {
    const leaving: Member[] = [];
    for (const { key, most, isWaived } of this.#limitsOn(applicant)) {
      const group = this.#groups.get(key) ?? new Group<Member>();
      // Whoever leaves a narrower group may have made room in this one too.
      if (group.all.size < most || leaving.some((member) => group.all.has(member))) continue;
      if (!applicant.isPlaying) return undefined;
      const [oldest] = group.onlookers;
      if (oldest) leaving.push(oldest);
      else if (!isWaived) return undefined;
    }
    return leaving;
  }

  add(member: Member, applicant: Applicant): void {
    const keys = this.#limitsOn(applicant).map(({ key }) => key);
    this.#keys.set(member, keys);
    for (const key of keys) {
      const group = this.#groups.get(key) ?? new Group<Member>();
      this.#groups.set(key, group);
      group.all.add(member);
      if (!applicant.isPlaying) group.onlookers.add(member);
    }
  }

  delete(member: Member): void {
    for (const key of this.#keys.get(member) ?? []) {
      const group = this.#groups.get(key);
      group?.all.delete(member);
      group?.onlookers.delete(member);
      if (group?.all.size === 0) this.#groups.delete(key);
    }
    this.#keys.delete(member);
  }

  /** The narrowest first. */
  #limitsOn({ address, session }: Applicant): { key: string; most: number; isWaived?: boolean }[] {
    const own = session && keyOfPlayer(session.playerId);
    // Others behind the same router may fill its places with games of their own.
    const isWaived = own !== undefined && (this.#groups.get(own)?.all.size ?? 0) < LIMITS.assuredSocketsPerPlayer;
    return [
      ...(own ? [{ key: own, most: LIMITS.socketsPerPlayer }] : []),
      { key: `address ${address}`, most: this.#mostPerAddress, isWaived },
      { key: PROCESS, most: this.#most },
    ];
  }
}
