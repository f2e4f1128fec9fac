import { useEffect } from 'preact/hooks';
import { useLocation } from 'preact-iso';
import { PAGES, pathTo } from '../../protocol/pages.ts';
import { me } from '../account/session.ts';
import { words } from '../messages/language.ts';
import { playSound } from '../play/sound.ts';
import { liveGames } from './game.ts';
import { calledTo, seeking } from './lobby.ts';

/** In the header of every page: calls the player to a new game, and shows the way back to a game or a seek. */
export function Beacon() {
  const t = words().online;
  const { path, route } = useLocation();
  const games = liveGames.value;
  const playing = games.filter((live) => live.isPlaying).map(({ id }) => id);
  const called = calledTo.value;

  useEffect(() => {
    if (!called) return;
    calledTo.value = undefined;
    // Nobody is pulled out of one online game into another.
    if (playing.length > 0) return;
    playSound('call');
    navigator.vibrate?.(200);
    route(pathTo('game', called), path.startsWith(pathTo('challenge', '')));
  }, [called]);

  const unopened = me.value?.playing.filter((id) => !games.some((live) => live.id === id)) ?? [];
  const [gameId] = [...playing, ...unopened];
  const href = gameId ? pathTo('game', gameId) : seeking.value && PAGES.online;
  if (!href || href === path || playing.some((id) => pathTo('game', id) === path)) return null;
  return (
    <a class={gameId ? 'beacon urgent' : 'beacon'} href={href}>
      {gameId ? t.backToGame : t.searchingShort}
    </a>
  );
}
