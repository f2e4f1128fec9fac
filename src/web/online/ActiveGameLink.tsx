import { useEffect } from 'preact/hooks';
import { useLocation } from 'preact-iso';
import { PAGES, pathTo } from '../../protocol/pages.ts';
import { messages } from '../messages/language.ts';
import { playSound } from '../play/sound.ts';
import { me, refreshMe } from '../session/session.ts';
import { notify } from '../ui/notices.ts';
import { liveGames } from './live-game.ts';
import { isLobbyConnected, pairedGameId, seeking } from './lobby.ts';

/** In the header of every page: takes the player to a new game, and links back to a game or a seek. */
export function ActiveGameLink() {
  const t = messages().online;
  const { path, route } = useLocation();
  const games = liveGames.value;
  const unopened = me.value?.playing.filter((id) => !games.some((live) => live.id === id)) ?? [];
  const playing = [...games.filter((live) => live.isPlaying).map(({ id }) => id), ...unopened];
  const paired = pairedGameId.value;

  useEffect(() => {
    if (!paired) return;
    pairedGameId.value = undefined;
    // A bot's games are its program's.
    if (path === pathTo('game', paired) || me.value?.bot) return;
    playSound('paired');
    navigator.vibrate?.(200);
    if (playing.every((id) => id === paired)) {
      route(pathTo('game', paired), path.startsWith(pathTo('challenge', '')));
    } else {
      // Nobody is pulled out of one online game into another.
      notify('otherGame');
      void refreshMe();
    }
  }, [paired]);

  const gameId = playing.find((id) => pathTo('game', id) !== path);
  if (gameId && !me.value?.bot) {
    const isDown = games.some((live) => live.id === gameId && !live.socket.isConnected.value);
    const isSecond = playing.some((id) => pathTo('game', id) === path);
    return (
      <a class="header-link urgent" href={pathTo('game', gameId)}>
        {isSecond ? t.otherGame : isDown ? messages().game.reconnecting : t.backToGame}
      </a>
    );
  }
  if (!seeking.value || path === PAGES.online) return null;
  return (
    <a class="header-link" href={PAGES.online}>
      {isLobbyConnected.value ? t.searchingShort : t.connecting}
    </a>
  );
}
