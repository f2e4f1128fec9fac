import './history.css';
import { PAGES } from '../../protocol/pages.ts';
import { Mark } from '../board/Mark.tsx';
import { CHARACTERS } from '../ladder/characters.ts';
import { messages } from '../messages/language.ts';
import { titleOf } from '../messages/levels.ts';
import { describeOutcome, describeRules } from '../play/status.ts';
import { GameEntry, useGamePages } from '../players/GameList.tsx';
import { hasAccountWins, pointsFor } from '../points/points.ts';
import { Standing } from '../points/Standing.tsx';
import { account, isSignedIn, me } from '../session/session.ts';
import { archive } from '../storage/archive.ts';
import type { FinishedGame } from '../storage/formats.ts';
import { Pending } from '../ui/ErrorMessage.tsx';
import { useHistoryState } from '../ui/history-state.ts';
import { Icon } from '../ui/Icon.tsx';
import { Page } from '../ui/Page.tsx';
import { RadioGroup } from '../ui/RadioGroup.tsx';
import { EvictionWarning } from './EvictionWarning.tsx';

const PAGE_SIZE = 30;
const KINDS = ['all', 'computer', 'friend', 'online'] as const;

/** Who won, as the players know themselves. */
function describeResult(played: FinishedGame): string {
  const t = messages();
  const winner = played.game.outcome?.winner;
  if (!winner) return t.history.drawn;
  if (played.kind === 'friend') return t.history.winner(t.friend.player(winner === played.firstPlayer ? 1 : 2));
  return winner === played.side ? t.history.won : t.history.lost;
}

function Entry({ played }: { played: FinishedGame }) {
  const t = messages();
  const { outcome, moves } = played.game;
  const points = played.kind === 'computer' ? pointsFor(played) : 0;
  const facts = [
    played.kind === 'computer'
      ? [t.history.against(CHARACTERS[played.level].name), titleOf(played.level)].filter(Boolean).join(', ')
      : t.history.sameScreen,
    ...describeRules(played.game),
    played.kind === 'computer' && played.practice && t.computer.practice,
    t.moves(moves.length),
  ];
  return (
    <li>
      <a href={PAGES.replay.replace(':id', played.id)}>
        {outcome?.winner ? <Mark side={outcome.winner} /> : <Icon name="draw" />}
        <span>
          <b>{describeResult(played)}</b> <small>{outcome && describeOutcome(outcome)}</small>{' '}
          <small>{facts.filter(Boolean).join(' · ')}</small> <small>{t.date(new Date(played.endedAt))}</small>
        </span>
        {points > 0 && <strong>+{points}</strong>}
        <Icon name="next" />
      </a>
    </li>
  );
}

/** With nobody signed in, the list is the phone's. */
const isAnothers = (played: FinishedGame): boolean =>
  played.kind === 'computer' && !!played.accountId && !!account.value && played.accountId !== account.value.id;

export function HistoryPage() {
  const t = messages();
  const [shown, setShown] = useHistoryState('shown', PAGE_SIZE);
  const [kind, setKind] = useHistoryState<(typeof KINDS)[number]>('kind', 'all');
  const playerId = me.value?.id;
  const isOnlineShown = playerId !== undefined && (kind === 'all' || kind === 'online');
  const online = useGamePages(isOnlineShown ? 'me/games' : undefined, playerId);
  const onlineGames = isOnlineShown ? online.games : [];
  // A game on this device that is older than the online games fetched so far waits for their next page.
  const since = (online.more && onlineGames[onlineGames.length - 1]?.startedAt) ?? 0;
  const games = [
    ...archive.value
      .filter((played) => !isAnothers(played))
      .filter((played) => (kind === 'all' || kind === played.kind) && played.endedAt >= since)
      .map((played) => ({ at: played.endedAt, item: <Entry key={played.id} played={played} /> })),
    ...onlineGames.map((game) => ({
      at: game.startedAt,
      item: <GameEntry key={game.id} game={game} viewerId={playerId} />,
    })),
  ].sort((a, b) => b.at - a.at);
  const isPending = isOnlineShown && !online.page.value;
  const showMore = () => {
    setShown(Math.min(shown, games.length) + PAGE_SIZE);
    if (games.length <= shown) online.more?.();
  };
  return (
    <Page title={t.history.title} class="history">
      <Standing />
      {!isSignedIn() && hasAccountWins.value && <p class="muted">{t.history.accountWins}</p>}
      <EvictionWarning />
      <RadioGroup
        label={t.history.filter}
        value={kind}
        options={KINDS.map((value) => ({ value, label: t.history.kinds[value] }))}
        onChoose={setKind}
      />
      {isPending && online.page.failure && <p class="muted">{t.history.onlineMissing}</p>}
      {games.length > 0 && <ul class="card games">{games.slice(0, shown).map(({ item }) => item)}</ul>}
      {isPending && (kind === 'online' || !online.page.failure) && <Pending {...online.page} />}
      {games.length === 0 && !isPending && (
        <>
          <p>{kind === 'online' ? t.players.noGames : t.history.none}</p>
          <a class="button primary" href={PAGES[kind === 'all' ? 'computer' : kind]}>
            {kind === 'online' ? t.online.title : t.home[kind === 'all' ? 'computer' : kind]}
          </a>
        </>
      )}
      {(games.length > shown || online.more) && (
        <button type="button" class="button" onClick={showMore}>
          {t.history.more}
        </button>
      )}
    </Page>
  );
}
