import './players.css';
import { useLocation } from 'preact-iso';
import { PAGES, pathTo } from '../../protocol/pages.ts';
import type { BoardName, Leaderboard } from '../../protocol/players.ts';
import { useQuery } from '../api/hooks.ts';
import { messages } from '../messages/language.ts';
import { describeWin } from '../points/Standing.tsx';
import { isSignedIn } from '../session/session.ts';
import { Pending } from '../ui/ErrorMessage.tsx';
import { useHistoryState } from '../ui/history-state.ts';
import { Page } from '../ui/Page.tsx';
import { RadioGroup } from '../ui/RadioGroup.tsx';
import { nameOf } from './names.ts';

const BOARDS = ['rating', 'swap2', 'best', 'points'] as const;
/** The list of new players that goes under a list of ratings. */
const PROVISIONAL: Partial<Record<BoardName, BoardName>> = { rating: 'provisional', swap2: 'swap2_provisional' };

function Ranking({ board, top, own }: Leaderboard & { board: (typeof BOARDS)[number] | 'provisional' }) {
  const t = messages();
  const entries = own && !top.some(({ name }) => name === own.name) ? [...top, own] : top;
  if (entries.length === 0)
    return <p class="card note">{PROVISIONAL[board] ? t.players.nobodyEstablished : t.players.nobody}</p>;
  return (
    <table class="card data-table ranking">
      <thead>
        <tr>
          <th scope="col">{t.players.place}</th>
          <th scope="col">{t.account.name}</th>
          <th scope="col">{t.players.boards[board === 'swap2' ? 'rating' : board]}</th>
        </tr>
      </thead>
      <tbody>
        {entries.map((entry) => (
          <tr key={entry.name} aria-current={entry.name === own?.name}>
            <td>{entry.place}</td>
            <th scope="row">
              <a href={pathTo('player', entry.name)}>{nameOf(entry)}</a>
            </th>
            <td>
              {board === 'best'
                ? describeWin(entry.best)
                : board === 'points'
                  ? entry.points
                  : `${entry.rating}${board === 'provisional' || entry.provisional ? '?' : ''}`}
            </td>
          </tr>
        ))}
      </tbody>
    </table>
  );
}

function BotsBoard() {
  const t = messages().bots;
  const query = useQuery<Leaderboard>('leaderboards/bots');
  return (
    <Page title={t.board} class="narrow">
      <p class="muted">{t.about}</p>
      {!query.value && <Pending {...query} />}
      {query.value?.top.length === 0 && <p class="card note">{t.nobody}</p>}
      {!!query.value?.top.length && <Ranking board="rating" {...query.value} />}
    </Page>
  );
}

export const LeaderboardPage = () => ('bots' in useLocation().query ? <BotsBoard /> : <PeoplesBoards />);

function PeoplesBoards() {
  const t = messages().players;
  const [board, setBoard] = useHistoryState<(typeof BOARDS)[number]>('board', 'rating');
  const query = useQuery<Leaderboard>(`leaderboards/${board}`);
  const provisional = useQuery<Leaderboard>(PROVISIONAL[board] && `leaderboards/${PROVISIONAL[board]}`).value;
  const own = query.value?.own;
  return (
    <Page title={t.leaderboard} class="narrow">
      <RadioGroup
        label={t.leaderboard}
        value={board}
        options={BOARDS.map((value) => ({ value, label: t.boards[value] }))}
        onChoose={setBoard}
      />
      <p class="muted">{t.about[board]}</p>
      {query.value && isSignedIn() && (
        <b>
          {own ? t.yourPlace(own.place) : provisional?.own ? t.yourProvisionalPlace(provisional.own.place) : t.noPlace}
        </b>
      )}
      {query.value ? <Ranking board={board} {...query.value} /> : <Pending {...query} />}
      {provisional && provisional.top.length > 0 && (
        <>
          <h2>{t.newPlayers}</h2>
          <p class="muted">{t.about.provisional}</p>
          <Ranking board="provisional" {...provisional} />
        </>
      )}
      {!isSignedIn() && (
        <a class="button" href={PAGES.account}>
          {t.signInForPlace}
        </a>
      )}
      <a class="link" href={`${PAGES.leaderboard}?bots`}>
        {messages().bots.board}
      </a>
    </Page>
  );
}
