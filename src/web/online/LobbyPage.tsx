import './online.css';
import { useEffect } from 'preact/hooks';
import { PAGES, pathTo } from '../../protocol/pages.ts';
import { POOL_NAMES, POOLS } from '../../protocol/pools.ts';
import { CodeReminder } from '../account/CodeReminder.tsx';
import { useMutation } from '../api/hooks.ts';
import { queryOfRules } from '../ladder/record.ts';
import { messages } from '../messages/language.ts';
import { describeTerms, nameOf } from '../players/names.ts';
import { PlayerName } from '../players/PlayerName.tsx';
import { account, me, refreshMe } from '../session/session.ts';
import { ErrorMessage } from '../ui/ErrorMessage.tsx';
import { Icon } from '../ui/Icon.tsx';
import { Page } from '../ui/Page.tsx';
import { Countdown } from './Countdown.tsx';
import { LiveGameList } from './LiveGameList.tsx';
import { cancelSeek, delayedUntil, isLobbyConnected, seek, seekFailure, seeking, viewLobby, waiting } from './lobby.ts';
import { OnlineBots } from './OnlineBots.tsx';
import { OpenChallenges } from './OpenChallenges.tsx';
import { OpenSlowGames } from './OpenSlowGames.tsx';
import { useTournamentSwitch } from './rules.tsx';
import { useStakes } from './stakes.tsx';

function Searching({ pool, ...terms }: NonNullable<typeof seeking.value>) {
  const t = messages().online;
  return (
    <div class="card stack note searching">
      <p role="status">
        <b>{isLobbyConnected.value ? t.searching : t.notSearching}</b>{' '}
        <small>{describeTerms(POOLS[pool], terms)}</small>
      </p>
      {delayedUntil.value > Date.now() && (
        <p>
          {t.delayed} <Countdown endsAt={delayedUntil.value} />
        </p>
      )}
      <a class="button" href={PAGES.computer}>
        {t.meanwhile}
      </a>
      <a class="button" href={PAGES.puzzles}>
        {t.puzzleMeanwhile}
      </a>
      <button type="button" class="button" onClick={cancelSeek}>
        {t.cancel}
      </button>
    </div>
  );
}

function WaitingList({ onJoin }: { onJoin(terms: Parameters<typeof seek>[0]): void }) {
  const t = messages().online;
  const others = waiting.value.filter(({ player }) => player.id !== me.value?.id);
  if (!isLobbyConnected.value) return <p class="muted">{t.connecting}</p>;
  if (others.length === 0) return <p class="muted">{t.nobodyWaits}</p>;
  return (
    <ul class="card games">
      {others.map(({ player, pool, ...terms }) => (
        <li key={player.id}>
          <button type="button" onClick={() => onJoin({ pool, ...terms, opponent: player.id })}>
            <span>
              <PlayerName player={player} /> <small>{describeTerms(POOLS[pool], terms)}</small>
            </span>
            <strong>{t.play}</strong>
          </button>
        </li>
      ))}
    </ul>
  );
}

export function LobbyPage() {
  const t = messages().online;
  const { rated, picker, isUnknown } = useStakes('lobby');
  const { rules, picker: rulesSwitch } = useTournamentSwitch();
  const mutation = useMutation();
  useEffect(() => {
    void refreshMe();
    return viewLobby();
  }, []);
  const player = me.value;
  const join = (terms: Parameters<typeof seek>[0]) => mutation.run(() => seek(terms));
  return (
    <Page title={t.title} class="lobby">
      <div class="stack">
        {player?.playing.map((id) => (
          <a key={id} class="button primary" href={pathTo('game', id)}>
            {t.continueGame}
          </a>
        ))}
        {!player?.bot && picker}
        {player?.bot ? (
          <p class="muted">{messages().bots.ownLobby}</p>
        ) : seeking.value ? (
          <Searching {...seeking.value} />
        ) : (
          <div class="pools">
            {POOL_NAMES.map((pool) => (
              <button key={pool} type="button" class="button" onClick={() => join({ pool, rated, ...rules })}>
                <b>{pool}</b> <small>{t.pace(POOLS[pool].initialMs / 60_000, POOLS[pool].incrementMs / 1000)}</small>
              </button>
            ))}
          </div>
        )}
        {!seeking.value && !player?.bot && rulesSwitch}
        <ErrorMessage failure={mutation.failure ?? seekFailure.value} />
        <a class="button" href={[PAGES.invite, queryOfRules(rules)].filter(Boolean).join('?')}>
          <Icon name="link" />
          {messages().challenge.invite}
        </a>
        <OpenChallenges />
        <div class="pair">
          <a class="button" href={PAGES.account}>
            <Icon name="person" />
            <bdi>
              {account.value
                ? nameOf(account.value)
                : isUnknown
                  ? messages().account.title
                  : messages().account.modes.login}
            </bdi>
          </a>
          <a class="button" href={PAGES.leaderboard}>
            <Icon name="cup" />
            {messages().players.leaderboard}
          </a>
        </div>
        <div class="pair">
          <a class="button" href={PAGES.tournaments}>
            {t.tournaments}
          </a>
          <a class="button" href={PAGES.classes}>
            {t.classes}
          </a>
        </div>
        <CodeReminder />
      </div>
      <div class="stack">
        {player?.confined ? (
          <p class="muted">{messages().failures['class-only']}</p>
        ) : player?.bot ? (
          <OnlineBots />
        ) : (
          <>
            <h2>{t.waiting}</h2>
            <WaitingList onJoin={join} />
            <OnlineBots />
            <OpenSlowGames />
          </>
        )}
        <h2>{t.liveGames}</h2>
        <LiveGameList />
        <a class="link" href={PAGES.fairPlay}>
          {messages().fairPlay.title}
        </a>
      </div>
    </Page>
  );
}
