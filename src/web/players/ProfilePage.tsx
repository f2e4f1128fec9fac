import { useRoute } from 'preact-iso';
import { PAGES, pathTo } from '../../protocol/pages.ts';
import type { Profile } from '../../protocol/players.ts';
import { SIDES } from '../../rules/board.ts';
import { useQuery } from '../api/hooks.ts';
import { sideName } from '../board/theme.ts';
import { linkTo, messages } from '../messages/language.ts';
import { describeWin } from '../points/Standing.tsx';
import { me } from '../session/session.ts';
import { Pending } from '../ui/ErrorMessage.tsx';
import { Page } from '../ui/Page.tsx';
import { ShareButton } from '../ui/ShareButton.tsx';
import { Stats } from '../ui/Stats.tsx';
import { BlockButton } from './BlockButton.tsx';
import { GameList } from './GameList.tsx';
import { nameOf } from './names.ts';
import { RatingChart } from './RatingChart.tsx';

const OUTCOMES = ['won', 'drawn', 'lost'] as const;

const formatRating = ({ value, provisional }: Profile['rating']) => `${Math.round(value)}${provisional ? '?' : ''}`;

function Results({ results }: Pick<Profile, 'results'>) {
  const t = messages().players;
  return (
    <table class="card data-table">
      <thead>
        <tr>
          <th scope="col">{t.results}</th>
          {OUTCOMES.map((outcome) => (
            <th key={outcome} scope="col">
              {t.outcomes[outcome]}
            </th>
          ))}
        </tr>
      </thead>
      <tbody>
        {SIDES.map((side) => (
          <tr key={side}>
            <th scope="row">{t.as(sideName(side))}</th>
            {OUTCOMES.map((outcome) => (
              <td key={outcome}>{results[side][outcome]}</td>
            ))}
          </tr>
        ))}
      </tbody>
    </table>
  );
}

export function ProfilePage() {
  const t = messages();
  const { name = '' } = useRoute().params;
  const path = `players/${encodeURIComponent(name)}`;
  const query = useQuery<Profile>(path);
  const player = query.value;
  if (!player) {
    return (
      <Page title={name} class="narrow">
        <Pending {...query} />
      </Page>
    );
  }
  const { rating, slowRating, swap2Rating, playing, isBlocked = false } = player;
  const isOwn = player.id === me.value?.id;
  // A confined pupil's games are not exported.
  const hasGames =
    !me.value?.confined && SIDES.some((side) => OUTCOMES.some((outcome) => player.results[side][outcome] > 0));
  return (
    <Page title={nameOf(player)} class="narrow">
      {player.bot && <p class="muted">{t.bots.isBot}</p>}
      <Stats
        stats={[
          [rating.provisional ? t.players.provisional : t.players.boards.rating, String(Math.round(rating.value))],
          [t.history.ranking, t.points(player.points)],
          [t.history.best, describeWin(player.best)],
        ]}
      />
      {slowRating && <p class="muted">{t.slow.rating(formatRating(slowRating))}</p>}
      {swap2Rating && <p class="muted">{t.rules.rating(formatRating(swap2Rating))}</p>}
      {isBlocked && <p>{t.opponents.isBlocked}</p>}
      {!isOwn && !isBlocked && (
        <a class="button primary" href={`${PAGES.invite}?to=${encodeURIComponent(player.name)}`}>
          {t.opponents.challenge}
        </a>
      )}
      <div class="pair">
        <ShareButton text={linkTo(pathTo('player', player.name))} label={t.challenge.share} />
        {!isOwn && me.value && <BlockButton player={player} isBlocked={isBlocked} onChange={query.reload} />}
      </div>
      {playing[0] && (
        <a class="button" href={pathTo('game', playing[0])}>
          {t.players.watch}
        </a>
      )}
      {player.ratings.length > 1 && <RatingChart ratings={player.ratings} dates={player.ratingDates} />}
      <Results results={player.results} />
      <GameList key={path} path={`${path}/games`} viewerId={player.id} />
      {hasGames && (
        <p class="muted downloads">
          {t.bots.download}
          {['sgf', 'ndjson'].map((format) => (
            <a key={format} class="link" href={`/api/${path}/games.${format}`} download>
              {format.toUpperCase()}
            </a>
          ))}
        </p>
      )}
    </Page>
  );
}
