import { useEffect, useState } from 'preact/hooks';
import { useLocation } from 'preact-iso';
import type { Challenge } from '../../protocol/challenges.ts';
import { PAGES, pathTo } from '../../protocol/pages.ts';
import { useMutation } from '../api/hooks.ts';
import { request } from '../api/http.ts';
import { messages } from '../messages/language.ts';
import { describeTerms, nameOf } from '../players/names.ts';
import { GuestWarning, TurnList } from '../slow/TurnList.tsx';
import { lastSync, syncTurns, turns, useFreshTurns } from '../slow/turns.ts';
import { ErrorMessage } from '../ui/ErrorMessage.tsx';
import { Page } from '../ui/Page.tsx';
import { Share } from '../ui/Share.tsx';
import { reloadIfGone } from './invite.ts';
import { isLobbyConnected, openChallenges } from './lobby.ts';
import { QrCode } from './QrCode.tsx';

/** A friend who stands beside the sender answers soon, so at first the page asks often. */
const EAGER = { everyMs: 10_000, forMs: 180_000 };
/** A bot that is online answers at once. */
const BOT_ANSWER_MS = [1000, 2500, 5000];
const BOT_LATE_MS = 6000;

function describe({ recipient, listed, reusable, declined, daysPerMove }: Challenge): string {
  const t = messages().challenge;
  const { bots } = messages();
  if (recipient && declined) return `${t.declinedBy(nameOf(recipient))}. ${recipient.bot ? bots.declined : ''}`.trim();
  if (recipient?.bot && !daysPerMove) return bots.sent(nameOf(recipient));
  if (recipient?.bot) return t.sentSlow;
  if (recipient) return `${t.sentTo(nameOf(recipient))} ${daysPerMove ? t.sentSlow : t.sentLive}`;
  if (daysPerMove) return `${listed ? t.sentListed : reusable ? t.sentReusable : t.sent} ${t.sentSlow}`;
  return `${t.sent} ${t.sentLive}`;
}

export function SentChallenge({ challenge, reload }: { challenge: Challenge; reload(): void }) {
  const { id, clock, daysPerMove, recipient, listed, reusable, declined } = challenge;
  const t = messages();
  const { route } = useLocation();
  const mutation = useMutation();
  useEffect(() => {
    const others = openChallenges.value.filter((open) => open.id !== id);
    if (declined) openChallenges.value = others;
    else if (others.length === openChallenges.value.length) openChallenges.value = [...others, challenge];
  }, [declined]);
  // The sender is usually away in a chat app when the friend accepts.
  const isConnected = isLobbyConnected.value;
  useEffect(() => void (isConnected && reload()), [isConnected]);

  // The lobby's socket tells only of a live game that has been made.
  const isPolled = (daysPerMove !== undefined || recipient !== undefined) && !declined;
  useFreshTurns();
  useEffect(() => void (isPolled && !reusable && reload()), [lastSync.value.at]);
  useEffect(() => {
    const timer = isPolled ? setInterval(() => document.hidden || syncTurns(), EAGER.everyMs) : undefined;
    const stop = () => clearInterval(timer);
    setTimeout(stop, EAGER.forMs);
    return stop;
  }, [isPolled]);

  const [isBotLate, setBotLate] = useState(false);
  useEffect(() => {
    if (!recipient?.bot || declined) return;
    const timers = [
      ...BOT_ANSWER_MS.map((ms) => setTimeout(reload, ms)),
      setTimeout(() => setBotLate(true), BOT_LATE_MS),
    ];
    return () => timers.forEach(clearTimeout);
  }, [declined]);

  const cancel = async () => {
    await request(`challenges/${id}/cancel`, {});
    openChallenges.value = openChallenges.value.filter((open) => open.id !== id);
    if (declined) void syncTurns();
    route(declined ? PAGES.home : PAGES.online, true);
  };
  const url = location.origin + pathTo('challenge', id);
  const { own, theirs } = turns.value;
  const games = reusable ? [...own, ...theirs] : [];
  const title = recipient ? t.opponents.challengeOf(nameOf(recipient)) : listed ? t.slow.posted : t.challenge.invite;
  return (
    <Page title={title} class="narrow">
      <p role="status">
        <b>{describeTerms(clock, challenge)}.</b> {describe(challenge)} {isBotLate && !declined && t.bots.unanswered}
      </p>
      {!recipient && !listed && <QrCode text={url} />}
      {!declined && !recipient?.bot && <Share url={url} label={t.challenge.link} text={t.challenge.shareText} />}
      <ErrorMessage failure={mutation.failure} />
      <button type="button" class="button" onClick={() => mutation.run(() => cancel().catch(reloadIfGone(reload)))}>
        {declined ? t.app.dismiss : reusable ? t.challenge.withdraw : t.challenge.cancel}
      </button>
      {games.length > 0 && <h2>{t.slow.title}</h2>}
      <TurnList games={games} />
      {daysPerMove && !declined && <GuestWarning />}
    </Page>
  );
}
