import { expect, onTestFinished, test } from 'vitest';
import { startSite } from '../../../../tools/site/in-process.ts';
import { startGame, Visitor } from '../../testing/visitor.fixture.ts';
import { LIMITS } from '../limits/limits.ts';

test('a player gets back into their game while their address is over its limit on requests', async () => {
  // Shrunk, and with a token coming back only after 100 minutes, so that the limit is reached at once and stays so.
  const usual = { ...LIMITS.requestsPerAddress };
  Object.assign(LIMITS.requestsPerAddress, { burst: 20, perMinute: 0.01 });
  const site = await startSite();
  onTestFinished(() => {
    Object.assign(LIMITS.requestsPerAddress, usual);
    return site.stop();
  });
  const guest = () => new Visitor(site).enter('/api/guest', {});
  const neighbour = await guest();
  const { id, x, playerX } = await startGame(await guest(), await guest());
  await x.close();
  while ((await neighbour.request('/api/me')).status === 200);

  for (const other of [neighbour, new Visitor(site)]) await expect(other.join(id)).rejects.toThrow('429');
  expect((await playerX.join(id)).game.id).toBe(id);
});
