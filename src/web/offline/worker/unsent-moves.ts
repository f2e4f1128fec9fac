// Sends a slow game's moves when the network returns while the app is closed. It changes nothing on the device: the
// page sends them again when it is next opened, and deals with the answers.

import { UNSENT_KEY } from '../../slow/unsent-key.ts';
import { loadValue } from '../../storage/database.ts';

declare const self: ServiceWorkerGlobalScope;

async function sendMoves(): Promise<void> {
  const moves: Record<string, { ply: number; point: string }> =
    JSON.parse((await loadValue(UNSENT_KEY)) ?? '{}').data ?? {};
  for (const [id, { ply, point }] of Object.entries(moves)) {
    const post = {
      method: 'POST',
      headers: { 'content-type': 'application/json' },
      body: JSON.stringify({ ply, point }),
    };
    // The browser tries again after a failure.
    if ((await fetch(`/api/games/${id}/moves`, post)).status >= 500) throw new Error('the server is unavailable');
  }
}

self.addEventListener('sync', (event) => (event as ExtendableEvent).waitUntil(sendMoves()));
