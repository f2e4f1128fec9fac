import { useRoute } from 'preact-iso';
import { pathTo } from '../../protocol/pages.ts';
import type { Profile } from '../../protocol/players.ts';
import { SIDES } from '../../rules/board.ts';
import { useLoaded } from '../api/hooks.ts';
import { sideName } from '../board/theme.ts';
import { words } from '../messages/language.ts';
import { describeWin } from '../points/Standing.tsx';
import { Pending } from '../ui/ErrorMessage.tsx';
import { Page } from '../ui/Page.tsx';
import { Figures } from '../ui/Stats.tsx';
import { GameList } from './GameList.tsx';
import { RatingChart } from './RatingChart.tsx';

const FATES = ['won', 'drawn', 'lost'] as const;

function Results({ results }: Pick<Profile, 'results'>) {
  const t = words().players;
  return (
    <table class="card ladder">
      <thead>
        <tr>
          <th scope="col">{t.results}</th>
          {FATES.map((fate) => (
            <th key={fate} scope="col">
              {t.fates[fate]}
            </th>
          ))}
        </tr>
      </thead>
      <tbody>
        {SIDES.map((side) => (
          <tr key={side}>
            <th scope="row">{t.as(sideName(side))}</th>
            {FATES.map((fate) => (
              <td key={fate}>{results[side][fate]}</td>
            ))}
          </tr>
        ))}
      </tbody>
    </table>
  );
}

export function ProfilePage() {
  const t = words();
  const { name = '' } = useRoute().params;
  const path = `players/${encodeURIComponent(name)}`;
  const loaded = useLoaded<Profile>(path);
  const player = loaded.value;
  if (!player) {
    return (
      <Page title={name} class="narrow">
        <Pending {...loaded} />
      </Page>
    );
  }
  const { rating, playing } = player;
  return (
    <Page title={player.name} class="narrow">
      <Figures
        figures={[
          [rating.provisional ? t.players.provisional : t.players.boards.rating, String(Math.round(rating.value))],
          [t.history.ranking, t.points(player.points)],
          [t.history.best, describeWin(player.best)],
        ]}
      />
      {playing[0] && (
        <a class="button" href={pathTo('game', playing[0])}>
          {t.players.watch}
        </a>
      )}
      {player.ratings.length > 1 && <RatingChart ratings={player.ratings} />}
      <Results results={player.results} />
      <GameList key={path} path={`${path}/games`} viewerId={player.id} />
    </Page>
  );
}
