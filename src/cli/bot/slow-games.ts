// The bot's slow games. It asks for their news now and then, and plays its turns one at a time.

import type { PlayerMessage, Snapshot } from '../../protocol/game.ts';
import type { TurnUpdate } from '../../protocol/turns.ts';
import { GamePlayer } from './game-player.ts';
import type { GameContext } from './live-game.ts';
import { describeEnd, log, opponentIn } from './log.ts';
import { whyNotRules } from './policy.ts';

export class SlowGames {
  readonly #context: GameContext;
  #games = new Map<string, Snapshot>();

  constructor(context: GameContext) {
    this.#context = context;
  }

  get opponentIds(): string[] {
    const inPlay = [...this.#games.values()].filter(({ result }) => !result);
    return inPlay.map((snapshot) => opponentIn(snapshot, this.#context.botId).id);
  }

  /** Takes note of a game that has just been made. */
  async add(id: string): Promise<void> {
    this.#games.set(id, await this.#context.site.request<Snapshot>(`games/${id}`));
  }

  /** Call one at a time. What a failure leaves undone is done by the next call. */
  async playTurns(): Promise<void> {
    const asked = new Map(this.#games);
    const known = Object.fromEntries([...asked].map(([id, { version }]) => [id, version]));
    const { games, unseen, snapshots } = await this.#context.site.request<TurnUpdate>('me/turns', { known });
    for (const snapshot of snapshots) this.#games.set(snapshot.id, snapshot);
    const ids = [...games.map(({ id }) => id), ...unseen];
    for (const id of asked.keys()) if (!ids.includes(id)) this.#games.delete(id);
    for (const snapshot of ids.flatMap((id) => this.#games.get(id) ?? []))
      await (snapshot.result ? this.#afterEnd(snapshot) : this.#play(snapshot));
  }

  #send(id: string, message: PlayerMessage): Promise<Snapshot> {
    return this.#context.site.request<Snapshot>(`games/${id}/messages`, message);
  }

  async #play(first: Snapshot): Promise<void> {
    const { botId, policy } = this.#context;
    if (first.toAct !== botId) return;
    const say = (text: string) => log(`Game ${first.id}: ${text}`);
    const obstacle = whyNotRules(policy, first);
    if (obstacle) say(`resigning, since ${obstacle}`);
    const player = obstacle ? undefined : new GamePlayer(this.#context, first.rule, say);
    try {
      let snapshot = first;
      while (snapshot.toAct === botId)
        snapshot = await this.#send(first.id, (await player?.decide(snapshot)) ?? { type: 'resign' });
      this.#games.set(first.id, snapshot);
      if (snapshot.result) say(describeEnd(snapshot, botId));
    } finally {
      await player?.end();
    }
  }

  async #afterEnd(snapshot: Snapshot): Promise<void> {
    const { site, botId, policy } = this.#context;
    const { id, rematch, players } = snapshot;
    // First, so that a rematch which the site refuses is not tried without end.
    await site.request(`games/${id}/seen`, {});
    if (rematch?.state !== 'offered' || players[rematch.side].id === botId) {
      log(`Game ${id}: ${describeEnd(snapshot, botId)}`);
      return;
    }
    const hasRoom = this.opponentIds.length < policy.slowGames && !this.opponentIds.includes(players[rematch.side].id);
    await this.#send(id, { type: 'rematch', action: hasRoom ? 'offer' : 'decline' });
  }
}
