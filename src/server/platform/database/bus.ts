// News for every process of the site. A notice only hurries things: each listener also finds out from the database.

import type { GameEvent } from '../../../protocol/game.ts';

export type Notice =
  | { readonly type: 'changed'; readonly gameId: string; readonly revision: number }
  | { readonly type: 'started'; readonly gameId: string; readonly playerIds: readonly string[] }
  /** A name or an identity has changed. */
  | { readonly type: 'player'; readonly playerId: string }
  /** Some of a player's sessions have ended. */
  | { readonly type: 'sessions'; readonly playerId: string }
  /** The exception: a phrase is stored nowhere, so one that is lost stays lost. */
  | ({ readonly gameId: string } & Extract<GameEvent, { type: 'said' }>);

type Listener<Type> = (notice: Extract<Notice, { type: Type }>) => void;

/** As it is, this serves a site of one process. */
export class Bus {
  readonly #listeners = new Map<string, ((notice: never) => void)[]>();

  on<Type extends Notice['type']>(type: Type, listener: Listener<Type>): void {
    this.#listeners.set(type, [...(this.#listeners.get(type) ?? []), listener]);
  }

  /** Call these after the commit. */
  tellAll(notice: Notice): void {
    this.hear(notice);
    this.tellOthers(notice);
  }

  tellOthers(_notice: Notice): void {}

  /** A kind of notice that only a newer version knows has no listeners. */
  protected hear(notice: Notice): void {
    for (const listener of this.#listeners.get(notice.type) ?? []) listener(notice as never);
  }
}
