import { useEffect } from 'preact/hooks';
import { useLocation } from 'preact-iso';
import type { BotList } from '../../protocol/bots.ts';
import { useMutation, useQuery } from '../api/hooks.ts';
import { messages } from '../messages/language.ts';
import { describeTerms } from '../players/names.ts';
import { PlayerName } from '../players/PlayerName.tsx';
import { ensureSession, me } from '../session/session.ts';
import { ErrorMessage } from '../ui/ErrorMessage.tsx';
import { makeChallenge } from './invite.ts';

const REFRESH_MS = 30_000;

/** One tap challenges a bot to the game that it offers. With none online, it shows nothing. */
export function OnlineBots() {
  const t = messages();
  const { route } = useLocation();
  const mutation = useMutation();
  const query = useQuery<BotList>('lobby/bots');
  useEffect(() => {
    const timer = setInterval(() => document.hidden || query.reload(), REFRESH_MS);
    return () => clearInterval(timer);
  }, []);
  const bots = query.value?.bots.filter(({ player }) => player.id !== me.value?.id) ?? [];
  if (bots.length === 0) return null;
  const play = async ({ player, clock, rule, opening }: BotList['bots'][number]) => {
    await ensureSession();
    route(await makeChallenge({ rated: false, clock, rule, opening, toId: player.id }));
  };
  return (
    <>
      <h2>{t.bots.online}</h2>
      <ErrorMessage failure={mutation.failure} />
      <ul class="card games">
        {bots.map((bot) => (
          <li key={bot.player.id}>
            <button type="button" onClick={() => mutation.run(() => play(bot))}>
              <span>
                <PlayerName player={bot.player} /> <small>{describeTerms(bot.clock, { ...bot, rated: false })}</small>
              </span>
              <strong class={bot.busy ? 'drawn' : undefined}>{bot.busy ? t.bots.busy : t.online.play}</strong>
            </button>
          </li>
        ))}
      </ul>
    </>
  );
}
