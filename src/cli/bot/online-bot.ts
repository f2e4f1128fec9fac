// Keeps a bot online: answers its challenges, and plays each game that it is in, however that was made.

import { setTimeout as sleep } from 'node:timers/promises';
import type { BotEvent, BotMessage } from '../../protocol/bots.ts';
import type { Challenge } from '../../protocol/challenges.ts';
import { type GameContext, LiveGame } from './live-game.ts';
import { log, quoteName } from './log.ts';
import { offerOf, whyDeclined } from './policy.ts';
import { Refusal, type Socket } from './site.ts';
import { SlowGames } from './slow-games.ts';

const SLOW_GAMES_MS = 3000;
const RETRY_MS = 2000;
/** Finished games that wait for a rematch. The site allows a player 20 sockets. */
const MAX_FINISHED = 6;

export class OnlineBot {
  readonly #context: GameContext;
  readonly #socket: Socket<BotMessage>;
  readonly #live = new Map<string, LiveGame>();
  readonly #slow: SlowGames;
  readonly #stopping = new AbortController();
  /** Those that wait for an answer, as the site last said. */
  #challenges: Challenge[] = [];
  #isAnswering = false;
  #isConnected = false;

  /** `onConnected` is called after each cut too. */
  constructor(context: GameContext, onConnected: () => void, onReplaced: () => void) {
    this.#context = context;
    this.#slow = new SlowGames(context);
    this.#socket = context.site.connect<BotEvent, BotMessage>('bot', {
      onOpen: () => {
        this.#isConnected = true;
        this.#sendOffer();
        log(`Online at ${context.site.origin}`);
        onConnected();
      },
      onLost: () => {
        if (this.#isConnected) log('The connection was cut; reconnecting');
        this.#isConnected = false;
      },
      onMessage: (message) => {
        if (message.type === 'replaced') onReplaced();
        if (message.type === 'error') setTimeout(() => this.#sendOffer(), RETRY_MS).unref();
        if (message.type !== 'bot') return;
        for (const id of message.playing) this.#join(id);
        this.#challenges = message.challenges;
        void this.#answerChallenges();
      },
    });
    void this.#playSlowGames();
  }

  stop(): void {
    this.#stopping.abort();
    this.#socket.close();
    for (const game of this.#live.values()) game.close();
  }

  get #liveOpponents(): (string | undefined)[] {
    return [...this.#live.values()].filter(({ isOver }) => !isOver).map(({ opponentId }) => opponentId);
  }

  #sendOffer(): void {
    this.#socket.send(offerOf(this.#context.policy, this.#liveOpponents.length));
  }

  #join(id: string, opponentId?: string): void {
    if (this.#live.has(id) || this.#stopping.signal.aborted) return;
    const game = new LiveGame(id, this.#context, {
      hasRoomFor: (other) =>
        this.#liveOpponents.length < this.#context.policy.games && !this.#liveOpponents.includes(other),
      onEnded: () => {
        const finished = [...this.#live.values()].filter(({ isOver }) => isOver);
        for (const old of finished.slice(0, -MAX_FINISHED)) if (old !== game) old.close();
        this.#sendOffer();
      },
      onClosed: () => this.#live.delete(id),
    });
    game.opponentId = opponentId;
    this.#live.set(id, game);
    this.#sendOffer();
  }

  /** One at a time, so that each sees the game that the one before it made. */
  async #answerChallenges(): Promise<void> {
    if (this.#isAnswering) return;
    this.#isAnswering = true;
    for (let [next] = this.#challenges; next && !this.#stopping.signal.aborted; [next] = this.#challenges) {
      const { id } = next;
      try {
        await this.#answer(next);
      } catch (error) {
        log(`Challenge ${id}: ${(error as Error).message}`);
        if (!(error instanceof Refusal) || ['unavailable', 'disk-full', 'too-fast'].includes(error.code)) {
          await this.#pause(RETRY_MS);
          continue;
        }
        // Its sender is told, and does not wait for a game that cannot be made.
        await this.#context.site.request(`challenges/${id}/decline`, {}).catch(() => {});
      }
      this.#challenges = this.#challenges.filter((other) => other.id !== id);
    }
    this.#isAnswering = false;
  }

  async #answer(challenge: Challenge): Promise<void> {
    const { site, policy } = this.#context;
    const { id, sender, daysPerMove } = challenge;
    const reason = whyDeclined(policy, challenge, { live: this.#liveOpponents, slow: this.#slow.opponentIds });
    if (reason) {
      // News that was on its way may still list a challenge that has just been accepted.
      const declined = await site.request(`challenges/${id}/decline`, {}).catch((error) => {
        if (!(error instanceof Refusal && error.code === 'not-found')) throw error;
      });
      if (declined) log(`Declined ${quoteName(sender)}: ${reason}`);
      return;
    }
    const { gameId } = await site.request<{ gameId: string }>(`challenges/${id}/accept`, {});
    if (!daysPerMove) return this.#join(gameId, sender.id);
    log(`Game ${gameId}: a slow one against ${quoteName(sender)}, at ${site.origin}/game/${gameId}`);
    await this.#slow.add(gameId);
  }

  async #playSlowGames(): Promise<void> {
    while (!this.#stopping.signal.aborted) {
      await this.#slow.playTurns().catch((error: Error) => this.#isConnected && log(`Slow games: ${error.message}`));
      await this.#pause(SLOW_GAMES_MS);
    }
  }

  #pause(ms: number): Promise<void> {
    return sleep(ms, undefined, { signal: this.#stopping.signal }).catch(() => {});
  }
}
