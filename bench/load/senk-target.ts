import { requestJson } from '../../tools/site/client.ts';
import type { ServerProcess } from '../../tools/site/process.ts';
import type { Target } from './generator.ts';

const CHALLENGE = { rated: true, clock: { initialMs: 600_000, incrementMs: 5000 } };

export function senkTarget(servers: readonly ServerProcess[]): Target {
  let turn = 0;
  const port = () => servers[turn++ % servers.length]?.port ?? 0;
  return {
    port,
    async startGame([sender, taker]) {
      const { id } = await requestJson<{ id: string }>(port(), '/api/challenges', sender.cookie, CHALLENGE);
      return (await requestJson<{ gameId: string }>(port(), `/api/challenges/${id}/accept`, taker.cookie, {})).gameId;
    },
  };
}
