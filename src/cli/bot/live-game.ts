// One live game of the bot's, on its socket. After the end it stays a while, for a rematch.

import type { GameEvent, PlayerMessage, Snapshot, SocketEvent } from '../../protocol/game.ts';
import { GamePlayer, type PlayerSettings, stepOf } from './game-player.ts';
import { describeEnd, log, opponentIn, quoteName } from './log.ts';
import { type Policy, whyNotRules } from './policy.ts';
import type { Site, Socket } from './site.ts';

/** A challenger who has not come by then is taken to have gone, and the game is aborted to free its place. */
const MEETING_MS = 60_000;
const REMATCH_MS = 120_000;
/** A message that the server could not store is sent again after this long. */
const RESEND_MS = 1000;

export interface GameContext extends PlayerSettings {
  readonly site: Site;
  readonly botId: string;
  readonly policy: Policy;
}

export interface GameOwner {
  hasRoomFor(opponentId: string): boolean;
  onEnded(): void;
  onClosed(): void;
}

export class LiveGame {
  opponentId: string | undefined;
  isOver = false;
  readonly #context: GameContext;
  readonly #owner: GameOwner;
  readonly #log: (text: string) => void;
  readonly #socket: Socket<PlayerMessage>;
  #snapshot: Snapshot | undefined;
  #player: GamePlayer | undefined;
  /** The step that is being thought about, or was last. Its message is sent until a snapshot holds it. */
  #turn: { readonly step: number; message?: PlayerMessage } | undefined;
  #timer: NodeJS.Timeout | undefined;

  constructor(id: string, context: GameContext, owner: GameOwner) {
    this.#context = context;
    this.#owner = owner;
    this.#log = (text) => log(`Game ${id}: ${text}`);
    this.#socket = context.site.connect<GameEvent, PlayerMessage>(`games/${id}`, {
      onMessage: (message) => this.#receive(message),
    });
  }

  close(): void {
    clearTimeout(this.#timer);
    this.#socket.close();
    void this.#player?.end();
    this.#owner.onClosed();
  }

  #receive(message: GameEvent | SocketEvent): void {
    if (message.type === 'error' && ['unavailable', 'disk-full', 'too-fast'].includes(message.code))
      setTimeout(() => this.#play(), RESEND_MS).unref();
    if (message.type !== 'game') return;
    const isFirst = !this.#snapshot;
    this.#snapshot = message;
    this.opponentId = opponentIn(message, this.#context.botId).id;
    if (message.result) this.#afterEnd(message);
    else if (isFirst) this.#begin(message);
    this.#play();
  }

  #begin(snapshot: Snapshot): void {
    const { site, botId, policy } = this.#context;
    this.#log(`against ${quoteName(opponentIn(snapshot, botId))}, at ${site.origin}/game/${snapshot.id}`);
    const obstacle = whyNotRules(policy, snapshot);
    if (obstacle) this.#log(`resigning, since ${obstacle}`);
    else this.#player = new GamePlayer(this.#context, snapshot.rule, this.#log);
    if (snapshot.tournamentId) return;
    const isUnmet = () => this.#snapshot?.countdowns.some(({ kind }) => kind === 'meeting');
    this.#timer = setTimeout(() => isUnmet() && this.#socket.send({ type: 'resign' }), MEETING_MS);
  }

  #play(): void {
    const snapshot = this.#snapshot;
    if (!snapshot || snapshot.result) return;
    if (!this.#player) this.#socket.send({ type: 'resign' });
    else if (snapshot.toAct !== this.#context.botId) return;
    else if (this.#turn?.step !== stepOf(snapshot)) void this.#think(this.#player, snapshot);
    else if (this.#turn.message) this.#socket.send(this.#turn.message);
  }

  async #think(player: GamePlayer, snapshot: Snapshot): Promise<void> {
    const step = stepOf(snapshot);
    this.#turn = { step };
    const message = await player.decide(snapshot);
    if (this.#turn.step !== step) return;
    this.#turn.message = message;
    this.#play();
  }

  #afterEnd(snapshot: Snapshot): void {
    const { rematch, players, tournamentId } = snapshot;
    if (!this.isOver) {
      this.isOver = true;
      this.#log(describeEnd(snapshot, this.#context.botId));
      clearTimeout(this.#timer);
      this.#timer = setTimeout(() => this.close(), REMATCH_MS);
      void this.#player?.end();
      this.#owner.onEnded();
    }
    if (tournamentId || rematch?.state === 'started') this.close();
    else if (rematch?.state === 'offered' && players[rematch.side].id === this.opponentId) {
      const agrees = this.#player !== undefined && this.#owner.hasRoomFor(this.opponentId);
      this.#socket.send({ type: 'rematch', action: agrees ? 'offer' : 'decline' });
    }
  }
}
