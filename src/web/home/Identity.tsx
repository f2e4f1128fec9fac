import { withBotLabel } from '../../protocol/bot-label.ts';
import { PAGES } from '../../protocol/pages.ts';
import { messages } from '../messages/language.ts';
import { standing } from '../points/points.ts';
import { account } from '../session/session.ts';
import { Icon } from '../ui/Icon.tsx';

/** Who is playing, with their rating and points. It leads to the account, or to signing in. */
export function Identity() {
  const t = messages();
  const player = account.value;
  const rating =
    player?.rating && `${t.players.boards.rating} ${player.rating.value}${player.rating.provisional ? '?' : ''}`;
  return (
    <div class="identity">
      <a class="button" href={PAGES.account}>
        <Icon name="person" />
        <span>
          <bdi>{player ? withBotLabel(player) : t.account.modes.login}</bdi>{' '}
          <small>
            {[player ? rating : t.players.guest, t.points(standing.value.points)].filter(Boolean).join(' · ')}
          </small>
        </span>
      </a>
      <a class="button" href={PAGES.leaderboard}>
        <Icon name="cup" />
        {t.players.leaderboard}
      </a>
    </div>
  );
}
