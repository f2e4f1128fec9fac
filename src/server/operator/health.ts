import type { Api } from '../platform/http/api.ts';
import type { Leases } from '../platform/leases/leases.ts';
import { Refused, refusalForFault } from '../platform/reporting/refused.ts';

export function healthRoutes(api: Api, leases: Leases): void {
  // With no game in play, a lone process renews its lease without writing, and would not find out by itself.
  api.addHook('onError', async (_request, _reply, error) => {
    if (refusalForFault(error).code === 'disk-full') leases.abandon(error);
  });
  // Pages ask for this while they reconnect, on metered data, so it goes without the security headers.
  api.get('/healthz', { helmet: false }, async () => {
    if (!leases.own) await leases.nextRenewal();
    if (!leases.own) throw new Refused('unavailable');
    return { ok: true };
  });
  // Starting the process again mends neither a database that is away nor a full disk, so this asks about neither.
  api.get('/livez', { helmet: false }, () => ({ ok: true }));
}
