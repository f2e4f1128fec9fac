// Messages to every process of the site. One may be lost, so it only hurries things: each listener also finds out
// from the database.

import type { GameEvent } from '../../../protocol/game.ts';

export type BusMessage =
  | { readonly type: 'changed'; readonly gameId: string; readonly revision: number }
  | { readonly type: 'started'; readonly gameId: string; readonly playerIds: readonly string[] }
  /** A name or an identity has changed. */
  | { readonly type: 'player'; readonly playerId: string }
  /** Some of a player's sessions have ended. */
  | { readonly type: 'sessions'; readonly playerId: string }
  /** The exception: a live game's phrase is stored nowhere, so one that is lost stays lost. */
  | ({ readonly gameId: string } & Extract<GameEvent, { type: 'said' }>);

type Listener<Type> = (message: Extract<BusMessage, { type: Type }>) => void;

/** The bus of a site with one process. `PostgresBus` extends it to several. */
export class Bus {
  readonly #listeners = new Map<string, ((message: never) => void)[]>();

  on<Type extends BusMessage['type']>(type: Type, listener: Listener<Type>): void {
    this.#listeners.set(type, [...(this.#listeners.get(type) ?? []), listener]);
  }

  /** Publish only after the commit. */
  publish(message: BusMessage): void {
    this.dispatch(message);
    this.publishToOthers(message);
  }

  publishToOthers(_message: BusMessage): void {}

  /** A kind of message that only a newer version knows has no listeners. */
  protected dispatch(message: BusMessage): void {
    for (const listener of this.#listeners.get(message.type) ?? []) listener(message as never);
  }
}
