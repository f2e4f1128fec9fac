import { useEffect } from 'preact/hooks';
import { pathTo } from '../../protocol/pages.ts';
import { Form } from '../api/Form.tsx';
import { request } from '../api/http.ts';
import { schoolMessages } from '../messages/school.ts';
import { enterAs, NicknameField } from '../online/Nickname.tsx';
import { requestWakeLock } from '../online/wake-lock.ts';
import { nameOf } from '../players/names.ts';
import { isSignedIn, me } from '../session/session.ts';
import { Icon } from '../ui/Icon.tsx';
import { Page } from '../ui/Page.tsx';
import { Share } from '../ui/Share.tsx';
import { useTournament, type View } from './follow.ts';
import { useSharedOrigin } from './origin.ts';
import { RoundControls } from './RoundControls.tsx';
import { formatScore, Podium, Standings } from './Standings.tsx';
import { describeTournament, Status } from './status.tsx';
import { Action, JoiningCode, SignInLink, Waiting } from './widgets.tsx';

/** Where the player stands, and what they can do about it. */
function OwnPart({ summary, own }: View) {
  const t = schoolMessages().tournaments;
  const join = () => request(`tournaments/${summary.id}/join`, {});
  const place = own?.standing && summary.round > 0 && (
    <b>{t.ownPlace(own.standing.place, formatScore(own.standing.score))}</b>
  );
  if (own?.gameId) {
    return (
      <a class="button primary" href={pathTo('game', own.gameId)}>
        {t.ownGame}
      </a>
    );
  }
  if (summary.state === 'finished' || summary.endedEarly) return place ? <p class="card note">{place}</p> : null;
  if (own) {
    const isLastRound = summary.round === summary.rounds;
    return (
      <div class="card note stack own-part" data-status={own.status}>
        {place}
        <p>
          {own.hasBye && t.ownBye} {!isLastRound && t.statuses[own.status]}
        </p>
        {(own.status === 'absent' || own.status === 'left') && !isLastRound && (
          <Action isPrimary run={join}>
            {t.back}
          </Action>
        )}
      </div>
    );
  }
  if (summary.round === summary.rounds) return null;
  if (summary.organiserId === me.value?.id) return <Action run={join}>{t.join}</Action>;
  if (summary.rated && !isSignedIn()) return <SignInLink>{t.signInToJoin}</SignInLink>;
  return (
    <Form action={t.join} onSubmit={(values) => enterAs(values).then(join)}>
      <NicknameField />
    </Form>
  );
}

function GamesInPlay({ boards }: View) {
  if (boards.length === 0) return null;
  return (
    <>
      <h2>{schoolMessages().tournaments.inPlay}</h2>
      <ul class="card games">
        {boards.map(({ gameId, x, o }) => (
          <li key={gameId}>
            <a href={pathTo('game', gameId ?? '')}>
              <span>
                <bdi>{nameOf(x)}</bdi> – <bdi>{nameOf(o)}</bdi>
              </span>
              <Icon name="eye" />
            </a>
          </li>
        ))}
      </ul>
    </>
  );
}

export function TournamentPage({ id }: { id: string }) {
  const { tournaments: t, online } = schoolMessages();
  const { view, isConnected, ...refusal } = useTournament(id);
  const { origin } = useSharedOrigin();
  const isGoingOn = view !== undefined && view.summary.state !== 'finished' && !view.summary.endedEarly;
  const isWaiting = isGoingOn && view.own?.status === 'in';
  useEffect(() => (isWaiting ? requestWakeLock() : undefined), [isWaiting]);
  if (!view) return <Waiting title={online.tournaments} signIn={t.signInToSee} {...refusal} />;

  const { summary, top, own } = view;
  const isOrganiser = summary.organiserId === me.value?.id;
  const ownRow =
    own?.standing && !top.some(({ playerId }) => playerId === own.standing?.playerId) ? [own.standing] : [];
  return (
    <Page title={summary.name} class="narrow school">
      <p class="muted">{describeTournament(summary)}</p>
      <Status view={view} isConnected={isConnected} />
      {summary.state === 'finished' && <Podium rows={top} />}
      <RoundControls {...view} />
      <OwnPart {...view} />
      <div class="pair">
        <a class="button" href={pathTo('projector', id)}>
          {t.projector}
        </a>
        <a class="button" href={pathTo('results', id)}>
          {isOrganiser ? t.organise : t.results}
        </a>
      </div>
      {isGoingOn && (
        <details class="card" open={isOrganiser && summary.state === 'open'}>
          <summary>{t.invite}</summary>
          <div class="stack">
            <JoiningCode code={summary.joinCode} />
            <Share url={origin + pathTo('tournament', id)} label={t.link} text={t.shareText} />
          </div>
        </details>
      )}
      <Standings rows={[...top, ...ownRow]} />
      <GamesInPlay {...view} />
      <details class="card">
        <summary>{t.tieTitle}</summary>
        <p>{t.ties}</p>
      </details>
      {isWaiting && <Action run={() => request(`tournaments/${id}/leave`, {})}>{t.leave}</Action>}
      {isGoingOn && isOrganiser && (
        <Action warning={t.endCost} run={() => request(`tournaments/${id}/end`, {})}>
          {t.end}
        </Action>
      )}
    </Page>
  );
}
