// A player of slow games, who behaves as the page does: asks for their turns, and sends a move until it is answered.

import { setTimeout as sleep } from 'node:timers/promises';
import { makePoint } from '../../src/notation/pos.ts';
import type { Snapshot } from '../../src/protocol/game.ts';
import type { TurnUpdate } from '../../src/protocol/turns.ts';
import { STANDARD_SIZE } from '../../src/rules/board.ts';
import { pick, type Random } from '../../tools/random.ts';
import { requestJson } from '../../tools/site/client.ts';
import { scriptedPoint } from '../../tools/site/scripted-games.ts';
import type { Account } from '../../tools/site/storage.ts';
import { type BotContext, pliesOf, SILENCE_MS } from './bot.ts';

const GAMES_AT_ONCE = 3;
const TERMS = { rated: true, clock: null, daysPerMove: 1 };

export async function playSlowGames({ cookie }: Account, context: BotContext, random: Random, stopped: AbortSignal) {
  const post = <Answer>(path: string, body: object = {}) =>
    requestJson<Answer>(pick(random, context.ports), `/api/${path}`, cookie, body, SILENCE_MS);

  /** Some go twice at once, as from a page and its service worker. */
  async function move({ id, moves: { length: ply } }: Snapshot): Promise<void> {
    const point = makePoint(scriptedPoint(pliesOf(id), ply), STANDARD_SIZE);
    const send = () => post<Snapshot>(`games/${id}/moves`, { ply, point }).then(context.recordSnapshot);
    const isRepeated = random() < 0.3;
    context.repeats += Number(isRepeated);
    await Promise.allSettled([send(), isRepeated && send()]);
  }

  async function findGame(): Promise<void> {
    const id = context.slowChallengeIds.shift();
    if (id) await Promise.all([1, 2].map(() => post(`challenges/${id}/accept`)));
    else context.slowChallengeIds.push((await post<{ id: string }>('challenges', TERMS)).id);
  }

  async function visit(): Promise<void> {
    const { games, unseen, snapshots } = await post<TurnUpdate>('me/turns', { known: {} });
    snapshots.forEach(context.recordSnapshot);
    await Promise.all(snapshots.filter(({ id }) => games.some((turn) => turn.id === id && turn.yourTurn)).map(move));
    for (const id of unseen) await post(`games/${id}/seen`);
    if (games.length < GAMES_AT_ONCE && !context.isWindingDown) await findGame();
  }

  while (!stopped.aborted) {
    await visit().catch(() => {});
    await sleep(200 + random() * context.thinkMs);
  }
}
