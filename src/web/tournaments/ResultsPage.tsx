import { useState } from 'preact/hooks';
import { RESULTS } from '../../online/tournament/pairings.ts';
import { pathTo } from '../../protocol/pages.ts';
import type { PairingRow, Tournament } from '../../protocol/tournaments.ts';
import { useMutation, useQuery } from '../api/hooks.ts';
import { request } from '../api/http.ts';
import { schoolMessages } from '../messages/school.ts';
import { nameOf } from '../players/names.ts';
import { me } from '../session/session.ts';
import { ErrorMessage } from '../ui/ErrorMessage.tsx';
import { Page } from '../ui/Page.tsx';
import { Standings } from './Standings.tsx';
import { describeStage, describeTournament, RESULT_SIGNS } from './status.tsx';
import { Action, Waiting } from './widgets.tsx';

/** A cheap phone cannot draw the thousands of a large arena at once. */
const FIRST_SHOWN = 300;

type Send = (command: string, body: object) => Promise<unknown>;

function Pairing({
  pairing,
  names,
  send,
}: {
  pairing: PairingRow;
  names: ReadonlyMap<string, string>;
  send: Send | undefined;
}) {
  const t = schoolMessages().tournaments;
  const mutation = useMutation();
  const { number, gameId, result, forfeit, corrected } = pairing;
  const [x = '', o] = [names.get(pairing.x), names.get(pairing.o ?? '')];
  const sign = result ? RESULT_SIGNS[result] : '…';
  return (
    <li>
      <bdi>{x}</bdi>
      <span>
        {o === undefined ? <small>{t.bye}</small> : gameId ? <a href={pathTo('game', gameId)}>{sign}</a> : sign}
        {(corrected || forfeit) && <small>{corrected ? t.corrected : t.forfeit}</small>}
      </span>
      <bdi>{o}</bdi>
      {send && result && o !== undefined && (
        <select
          aria-label={t.correct(x, o)}
          value={result}
          onChange={({ currentTarget: { value } }) => mutation.run(() => send('correct', { number, result: value }))}
        >
          {RESULTS.map((value) => (
            <option key={value} value={value}>
              {RESULT_SIGNS[value]}
            </option>
          ))}
        </select>
      )}
      <ErrorMessage failure={mutation.failure} />
    </li>
  );
}

function Removal({ tournament: { standings, removed }, send }: { tournament: Tournament; send: Send }) {
  const t = schoolMessages().tournaments;
  const players = [...standings, ...removed].sort((a, b) => a.name.localeCompare(b.name));
  return (
    <details class="card screen-only">
      <summary>{t.removeTitle}</summary>
      <div class="stack">
        <p class="muted">{t.removeCost}</p>
        {players.map((player) => (
          <div key={player.playerId} class="removal">
            <bdi>{nameOf(player)}</bdi>
            <Action run={() => send('remove', { playerId: player.playerId, removed: !removed.includes(player) })}>
              {removed.includes(player) ? t.allow : t.remove}
            </Action>
          </div>
        ))}
      </div>
    </details>
  );
}

/** All standings and pairings, to read, print or export. The organiser corrects them here. */
export function ResultsPage({ id }: { id: string }) {
  const t = schoolMessages().tournaments;
  const path = `tournaments/${encodeURIComponent(id)}`;
  const query = useQuery<Tournament>(path);
  const [showsAll, setShowsAll] = useState(false);
  const tournament = query.value;
  if (!tournament) return <Waiting title={t.results} signIn={t.signInToSee} {...query} />;

  const { standings, removed, pairings, endedEarly } = tournament;
  const names = new Map([...standings, ...removed].map((player) => [player.playerId, nameOf(player)]));
  const isOrganiser = tournament.organiserId === me.value?.id;
  const send: Send | undefined = isOrganiser
    ? (command, body) => request(`${path}/${command}`, body).then(query.reload)
    : undefined;
  const shown = showsAll ? pairings : pairings.slice(-FIRST_SHOWN);
  const rounds = [...new Set(shown.map(({ round }) => round))].reverse();
  return (
    <Page title={tournament.name} class="school results">
      <p class="muted">
        {describeTournament(tournament)} · {describeStage(tournament)}. {endedEarly && t.endedEarly[endedEarly]}
      </p>
      <div class="pair screen-only">
        <a class="button" href={pathTo('tournament', id)}>
          {schoolMessages().settings.done}
        </a>
        <button type="button" class="button" onClick={() => print()}>
          {t.print}
        </button>
        <a class="button" href={`/api/${path}/standings.csv`} download="senk-standings.csv">
          CSV
        </a>
        <a class="button" href={`/api/${path}/games.sgf`} download="senk-games.sgf">
          SGF
        </a>
      </div>
      {send && <Removal tournament={tournament} send={send} />}
      <Standings rows={standings} />
      <p class="muted">{t.ties}</p>
      {send && pairings.length > 0 && <p class="screen-only">{t.correctHint}</p>}
      {rounds.map((round) => (
        <section key={round} class="stack">
          <h2>{tournament.format === 'arena' ? t.results : t.round(round)}</h2>
          <ul class={send ? 'card pairings correctable' : 'card pairings'}>
            {shown.map(
              (pairing) => pairing.round === round && <Pairing key={pairing.number} {...{ pairing, names, send }} />,
            )}
          </ul>
        </section>
      ))}
      {shown.length < pairings.length && (
        <button type="button" class="button" onClick={() => setShowsAll(true)}>
          {t.showAll}
        </button>
      )}
    </Page>
  );
}
