import type { StandingRow } from '../../protocol/tournaments.ts';
import { schoolMessages } from '../messages/school.ts';
import { nameOf } from '../players/names.ts';
import { me } from '../session/session.ts';

const FRACTIONS = ['', '¼', '½', '¾'];
const MAX_ON_STEP = 4;

/** Such as 2½. */
export const formatScore = (score: number): string => `${Math.floor(score) || ''}${FRACTIONS[(score * 4) % 4]}` || '0';

export function Standings({ rows }: { rows: readonly StandingRow[] }) {
  const t = schoolMessages().tournaments;
  if (rows.length === 0) return null;
  return (
    <table class="card ranking">
      <thead>
        <tr>
          <th aria-label={t.columns.place}>#</th>
          <th class="name">{t.columns.player}</th>
          <th>{t.columns.score}</th>
          <th>
            <abbr title={t.columns.buchholz}>Bh</abbr>
          </th>
          <th>
            <abbr title={t.columns.sonnebornBerger}>SB</abbr>
          </th>
        </tr>
      </thead>
      <tbody>
        {rows.map((row) => (
          <tr key={row.playerId} aria-current={row.playerId === me.value?.id}>
            <td>{row.place}</td>
            <td class="name">
              <bdi>{nameOf(row)}</bdi> {row.status !== 'in' && <small>{t.away}</small>}
            </td>
            <td>
              <b>{formatScore(row.score)}</b>
            </td>
            <td class="muted">{formatScore(row.buchholz)}</td>
            <td class="muted">{formatScore(row.sonnebornBerger)}</td>
          </tr>
        ))}
      </tbody>
    </table>
  );
}

/** Those who share a place share its step. */
export function Podium({ rows }: { rows: readonly StandingRow[] }) {
  const steps = [1, 2, 3].flatMap((place) => {
    const sharing = rows.filter((row) => row.place === place);
    return sharing[0]?.score ? { place, score: sharing[0].score, sharing } : [];
  });
  if (steps.length === 0) return null;
  return (
    <ol class="podium" aria-label={schoolMessages().tournaments.podium}>
      {steps.map(({ place, score, sharing }) => (
        <li key={place} data-place={place}>
          {sharing.slice(0, MAX_ON_STEP).map((row) => (
            <bdi key={row.playerId}>{nameOf(row)}</bdi>
          ))}
          {sharing.length > MAX_ON_STEP && '…'}
          <span>
            <b>{place}</b> {schoolMessages().tournaments.columns.score} {formatScore(score)}
          </span>
        </li>
      ))}
    </ol>
  );
}
