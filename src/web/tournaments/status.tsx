// What is said of a tournament's terms and of how far it has come.

import type { Result } from '../../online/tournament/pairings.ts';
import { pathTo } from '../../protocol/pages.ts';
import type { TournamentSummary } from '../../protocol/tournaments.ts';
import { schoolMessages } from '../messages/school.ts';
import { Countdown } from '../online/Countdown.tsx';
import { describeTerms } from '../players/names.ts';
import type { View } from './follow.ts';

export const RESULT_SIGNS: Record<Result, string> = { x: '1–0', o: '0–1', draw: '½–½', none: '0–0' };

export function describeTournament(summary: TournamentSummary): string {
  const t = schoolMessages().tournaments;
  const { format, minutes, gamesPerRound, clock } = summary;
  const parts = [
    t.formats[format],
    minutes && `${Math.ceil(minutes)} min`,
    describeTerms(clock, summary),
    gamesPerRound > 1 && t.twoGames,
    summary.bots && t.admitsBots,
  ];
  return parts.filter(Boolean).join(' · ');
}

export function describeStage({ state, round, rounds }: TournamentSummary): string {
  const t = schoolMessages().tournaments;
  return state === 'playing' && rounds && round > 0 ? t.roundOf(round, rounds) : t.states[state];
}

export const hasRoundsLeft = ({ state, round, rounds, endedEarly }: TournamentSummary): boolean =>
  state === 'playing' && round < (rounds ?? 0) && !endedEarly;

function describeNext({ summary, counts, skew }: View) {
  const t = schoolMessages().tournaments;
  const { state, endedEarly, endsAt, nextRoundAt, isHeld, breakSeconds } = summary;
  const countdown = (label: string, at: number) => (
    <>
      {label} <Countdown endsAt={at + skew} />
    </>
  );
  if (endedEarly) return t.endedEarly[endedEarly];
  if (state === 'open') return t.waitsForOrganiser;
  if (endsAt && endsAt + skew > Date.now()) return countdown(t.endsIn, endsAt);
  if (!hasRoundsLeft(summary)) return null;
  if (isHeld) return t.held;
  if (counts.games > 0) return null;
  if (counts.present < 2) return t.waitsForPlayers;
  if (nextRoundAt) return countdown(t.nextIn, nextRoundAt);
  return breakSeconds === null ? t.waitsForOrganiser : null;
}

export function Status({ view, isConnected }: { view: View; isConnected: boolean }) {
  const { tournaments: t, game } = schoolMessages();
  const { players, games } = view.counts;
  return (
    <p class="stage" role="status">
      <b>{isConnected ? describeStage(view.summary) : game.reconnecting}</b>{' '}
      <span>{games > 0 ? t.gamesLeft(games) : t.players(players)}</span> <span>{describeNext(view)}</span>
    </p>
  );
}

export function TournamentList({ tournaments }: { tournaments: readonly TournamentSummary[] }) {
  return (
    <ul class="card games">
      {tournaments.map((summary) => (
        <li key={summary.id}>
          <a href={pathTo('tournament', summary.id)}>
            <span>
              <b dir="auto">{summary.name}</b> <small>{describeTournament(summary)}</small>
            </span>
            <strong>{describeStage(summary)}</strong>
          </a>
        </li>
      ))}
    </ul>
  );
}
