import './online.css';
import { useEffect } from 'preact/hooks';
import { PAGES, pathTo } from '../../protocol/pages.ts';
import { POOL_NAMES, POOLS } from '../../protocol/pools.ts';
import { CodeReminder } from '../account/RecoveryCode.tsx';
import { useTask } from '../api/hooks.ts';
import { words } from '../messages/language.ts';
import { describeTerms, nameOf, ratingOf } from '../players/names.ts';
import { account, isSignedIn, me, refreshMe, remembered } from '../session/session.ts';
import { Trouble } from '../ui/ErrorMessage.tsx';
import { useRemembered } from '../ui/history-state.ts';
import { Icon } from '../ui/Icon.tsx';
import { Page } from '../ui/Page.tsx';
import { Choice } from '../ui/RadioGroup.tsx';
import { Invite } from './ChallengeForm.tsx';
import { Countdown } from './Countdown.tsx';
import { LiveList } from './LiveGameList.tsx';
import { cancelSeek, delayedUntil, isLobbyUp, seek, seekFailure, seeking, viewLobby, waiting } from './lobby.ts';

function Searching({ pool, rated }: NonNullable<typeof seeking.value>) {
  const t = words().online;
  return (
    <div class="card stack note searching">
      <p role="status">
        <b>{isLobbyUp.value ? t.searching : t.notSearching}</b> <small>{describeTerms(POOLS[pool], rated)}</small>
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
  const t = words().online;
  const others = waiting.value.filter(({ player }) => player.id !== me.value?.id);
  if (!isLobbyUp.value) return <p class="quiet">{t.connecting}</p>;
  if (others.length === 0) return <p class="quiet">{t.nobodyWaits}</p>;
  return (
    <ul class="card games">
      {others.map(({ player, pool, rated }) => (
        <li key={player.id}>
          <button type="button" onClick={() => onJoin({ pool, rated, opponent: player.id })}>
            <span>
              <b class="named">
                <bdi>{nameOf(player)}</bdi> <small>{ratingOf(player)}</small>
              </b>{' '}
              <small>{describeTerms(POOLS[pool], rated)}</small>
            </span>
            <strong>{t.play}</strong>
          </button>
        </li>
      ))}
    </ul>
  );
}

export function LobbyPage() {
  const t = words().online;
  const [wantsRated, setWantsRated] = useRemembered('rated', true);
  const task = useTask();
  useEffect(() => {
    void refreshMe();
    return viewLobby();
  }, []);
  const player = me.value;
  const isUnknown = player === undefined && remembered.state.value.hasSession;
  const rated = wantsRated && isSignedIn();
  const join = (terms: Parameters<typeof seek>[0]) => task.run(() => seek(terms));
  return (
    <Page title={t.title} class="lobby">
      <div class="stack">
        {player?.playing.map((id) => (
          <a key={id} class="button primary" href={pathTo('game', id)}>
            {t.continueGame}
          </a>
        ))}
        {isSignedIn() ? (
          <Choice
            label={t.stakes}
            value={rated ? 'rated' : 'casual'}
            options={(['rated', 'casual'] as const).map((value) => ({ value, label: t[value] }))}
            onChoose={(value) => setWantsRated(value === 'rated')}
          />
        ) : (
          !isUnknown && <p class="quiet">{t.guestNote}</p>
        )}
        {seeking.value ? (
          <Searching {...seeking.value} />
        ) : (
          <div class="pools">
            {POOL_NAMES.map((pool) => (
              <button key={pool} type="button" class="button" onClick={() => join({ pool, rated })}>
                <b>{pool}</b> <small>{t.pace(POOLS[pool].initialMs / 60_000, POOLS[pool].incrementMs / 1000)}</small>
              </button>
            ))}
          </div>
        )}
        <Trouble failure={task.failure ?? seekFailure.value} />
        <Invite rated={rated} />
        <div class="pair">
          <a class="button" href={PAGES.account}>
            <Icon name="person" />
            <bdi>{account.value?.name ?? (isUnknown ? words().account.title : words().account.ways.login)}</bdi>
          </a>
          <a class="button" href={PAGES.leaderboard}>
            <Icon name="cup" />
            {words().players.leaderboard}
          </a>
        </div>
        <CodeReminder />
      </div>
      <div class="stack">
        <h2>{t.waiting}</h2>
        <WaitingList onJoin={join} />
        <h2>{t.liveGames}</h2>
        <LiveList />
        <a class="link" href={PAGES.fairPlay}>
          {words().fairPlay.title}
        </a>
      </div>
    </Page>
  );
}
