import { useEffect } from 'preact/hooks';
import { useLocation } from 'preact-iso';
import { PAGES, pathTo } from '../../protocol/pages.ts';
import { words } from '../messages/language.ts';
import { playSound } from '../play/sound.ts';
import { me, refreshMe } from '../session/session.ts';
import { notify } from '../ui/notices.ts';
import { liveGames } from './live-game.ts';
import { calledTo, isLobbyUp, seeking } from './lobby.ts';

/** In the header of every page: calls the player to a new game, and shows the way back to a game or a seek. */
export function Beacon() {
  const t = words().online;
  const { path, route } = useLocation();
  const games = liveGames.value;
  const unopened = me.value?.playing.filter((id) => !games.some((live) => live.id === id)) ?? [];
  const playing = [...games.filter((live) => live.isPlaying).map(({ id }) => id), ...unopened];
  const called = calledTo.value;

  useEffect(() => {
    if (!called) return;
    calledTo.value = undefined;
    if (path === pathTo('game', called)) return;
    playSound('call');
    navigator.vibrate?.(200);
    if (playing.every((id) => id === called)) {
      route(pathTo('game', called), path.startsWith(pathTo('challenge', '')));
    } else {
      // Nobody is pulled out of one online game into another.
      notify('otherGame');
      void refreshMe();
    }
  }, [called]);

  const gameId = playing.find((id) => pathTo('game', id) !== path);
  if (gameId) {
    const isDown = games.some((live) => live.id === gameId && !live.socket.isConnected.value);
    const isSecond = playing.some((id) => pathTo('game', id) === path);
    return (
      <a class="beacon urgent" href={pathTo('game', gameId)}>
        {isSecond ? t.otherGame : isDown ? words().game.reconnecting : t.backToGame}
      </a>
    );
  }
  if (!seeking.value || path === PAGES.online) return null;
  return (
    <a class="beacon" href={PAGES.online}>
      {isLobbyUp.value ? t.searchingShort : t.connecting}
    </a>
  );
}
