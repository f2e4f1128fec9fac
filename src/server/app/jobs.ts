// The work that a serving process does on timers.

import { BOT_NEWS_MS } from '../bots/connections.ts';
import { RENEW_OFFER_MS } from '../bots/online-bots.ts';
import { COUNT_MS } from '../games/capacity.ts';
import { ENDINGS_MS, type EndingHandler, handleEndings, logEndings } from '../games/endings.ts';
import { CATCH_UP_MS, SWEEP_MS, Sweeper } from '../games/sweeper.ts';
import { CLEAN_UP_MS, Janitor } from '../operator/janitor.ts';
import { PAIRING_MS } from '../pairing/lobby.ts';
import { SLOT_MS } from '../platform/http/sockets.ts';
import { repeat } from '../platform/jobs/repeat.ts';
import { RENEW_MS } from '../platform/leases/leases.ts';
import { logFault } from '../platform/reporting/log.ts';
import { closeEndedSessions, SESSION_CHECK_MS } from '../players/session-sockets.ts';
import { QUEUE_MS, ReplayQueue } from '../points/replay-queue.ts';
import { loadPushKeys } from '../push/keys.ts';
import { PUSH_MS, PushSender, type PushSettings } from '../push/sender.ts';
import { FOLLOW_MS } from '../tournaments/followers.ts';
import { recordResults } from '../tournaments/results.ts';
import { RUNNER_MS } from '../tournaments/runner.ts';
import { REMIND_MS, recordUptime, remindPlayers, UPTIME_MS } from '../turns/jobs.ts';
import type { Services } from './services.ts';

/** After this long without the database, another process may serve the players better. They have 60 s in all. */
const CUT_OFF_MS = 30_000;

/** Everything that follows the end of a game, other than what it does to the two players' rows. */
const endingHandlers = ({ store }: Services): readonly EndingHandler[] => [logEndings, recordResults(store)];

/** Takes a lease and starts the timers. The returned function drains the process: no game ends or pays for it. */
export async function startJobs(services: Services, push: PushSettings): Promise<() => Promise<void>> {
  const { store, leases, capacity, sockets, rooms, lobby, runner, followers, bots } = services;
  const sweeper = new Sweeper(store, leases, rooms);
  const replays = new ReplayQueue(store, leases);
  const janitor = new Janitor(store);
  const sender = new PushSender(services, push);
  // On a full disk the server still starts, and says why it refuses.
  await leases.renew().catch(logFault);
  await loadPushKeys(store.db).catch(logFault);
  await capacity.count();

  let disconnectedFor = 0;
  const disconnectIfCutOff = () => {
    if (store.now() - leases.aliveAt < CUT_OFF_MS || disconnectedFor === leases.aliveAt) return;
    disconnectedFor = leases.aliveAt;
    sockets.askAllToReconnect();
  };
  const stopRenewing = repeat(() => leases.renew(rooms.count > 0), RENEW_MS);
  const stops = [
    repeat(() => sockets.heartbeat(), SLOT_MS),
    repeat(() => sweeper.sweep(), SWEEP_MS),
    repeat(() => sweeper.findOrphans(), CATCH_UP_MS),
    repeat(() => leases.own && handleEndings(store, endingHandlers(services)), ENDINGS_MS),
    repeat(() => leases.own && remindPlayers(store), REMIND_MS),
    repeat(() => leases.own && sender.sendDue(), PUSH_MS),
    repeat(() => recordUptime(store, leases), UPTIME_MS),
    repeat(() => lobby.refresh(), PAIRING_MS),
    repeat(() => leases.own && runner.wakeDue(), RUNNER_MS),
    repeat(() => followers.refresh(), FOLLOW_MS),
    repeat(() => bots.sendNews(), BOT_NEWS_MS),
    repeat(() => bots.renew(), RENEW_OFFER_MS),
    repeat(() => replays.drain(), QUEUE_MS),
    repeat(() => capacity.count(), COUNT_MS),
    repeat(() => capacity.sampleLatency(rooms.takeSlowestCommitMs()), COUNT_MS),
    repeat(() => janitor.cleanUp(), CLEAN_UP_MS, 0),
    ...(store.isShared
      ? [
          repeat(() => sweeper.catchUp(), CATCH_UP_MS),
          repeat(() => lobby.notifier.catchUp(), CATCH_UP_MS),
          repeat(() => closeEndedSessions(store, sockets.all()), SESSION_CHECK_MS),
          repeat(disconnectIfCutOff, CATCH_UP_MS),
        ]
      : []),
  ];

  return async () => {
    replays.stop();
    janitor.stop();
    const stopped = Promise.all(stops.map((stop) => stop())).then(() => Promise.all([sender.stop(), runner.stop()]));
    // The last renewal comes before the first client goes, so all the time that they are away is given back.
    await stopRenewing();
    const stored = rooms.close();
    const closed = sockets.close();
    await leases.release().catch(logFault);
    await Promise.all([stored, closed, stopped]);
  };
}
