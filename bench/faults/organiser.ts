// Holds one tournament after another, and sends each request again until it is answered.

import { setTimeout as sleep } from 'node:timers/promises';
import type { NewTournament, Tournament } from '../../src/protocol/tournaments.ts';
import { requestJson } from '../../tools/site/client.ts';
import type { Account } from '../../tools/site/storage.ts';
import { type BotContext, SILENCE_MS, TERMS } from './bot.ts';

const RETRY_MS = 300;

export const ORGANISED = [
  { format: 'swiss', rounds: 3, breakSeconds: 0 },
  { format: 'round-robin', gamesPerRound: 2 },
  { format: 'arena', minutes: 0.5 },
] as const satisfies Partial<NewTournament>[];

/** The players organise by turns, to keep within an account's limit. */
export async function organise(
  terms: (typeof ORGANISED)[number],
  field: readonly Account[],
  context: BotContext,
  stopped: AbortSignal,
): Promise<void> {
  let turn = 0;
  const ask = <Answer>(account: Account | undefined, path: string, body?: object) => {
    const port = context.ports[turn++ % context.ports.length] ?? 0;
    return requestJson<Answer>(port, `/api/tournaments${path}`, account?.cookie, body, SILENCE_MS).catch(
      () => undefined,
    );
  };
  async function insist<Answer>(account: Account | undefined, path: string, body: object) {
    for (; !stopped.aborted; await sleep(RETRY_MS)) {
      const answer = await ask<Answer>(account, path, body);
      if (answer) return answer;
    }
    return undefined;
  }

  for (let count = 0; !context.isWindingDown && !stopped.aborted; count++) {
    const organiser = field[count % field.length];
    const path = `/${(await insist<{ id: string }>(organiser, '', { name: 'Cup', ...TERMS, ...terms }))?.id}`;
    for (const player of field) await insist(player, `${path}/join`, {});
    await insist(organiser, `${path}/start`, {});
    while (!stopped.aborted && (await ask<Tournament>(organiser, path))?.state !== 'finished') {
      if (context.isWindingDown) await ask(organiser, `${path}/end`, {});
      // Twice at once, on two processes.
      else if (terms.format === 'round-robin') await Promise.all([1, 2].map(() => ask(organiser, `${path}/next`, {})));
      await sleep(RETRY_MS);
    }
  }
}
