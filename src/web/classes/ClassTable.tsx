import type { TableRow } from '../../protocol/classes.ts';
import { PAGES } from '../../protocol/pages.ts';
import { schoolMessages } from '../messages/school.ts';
import { me } from '../session/session.ts';
import { formatScore } from '../tournaments/Standings.tsx';

/** A classmate's name leads to a challenge. Only the teacher has `realNames`. */
export function ClassTable({
  rows,
  realNames,
}: {
  rows: readonly TableRow[];
  realNames?: ReadonlyMap<string, string>;
}) {
  const { classes: t, tournaments } = schoolMessages();
  if (rows.length === 0) return <p class="muted">{t.noPupils}</p>;
  return (
    <>
      <h2>{t.table}</h2>
      <table class="card ranking">
        <thead>
          <tr>
            <th aria-label={tournaments.columns.place}>#</th>
            <th class="name">{tournaments.columns.player}</th>
            <th>{t.record}</th>
            <th>{tournaments.columns.score}</th>
          </tr>
        </thead>
        <tbody>
          {rows.map(({ playerId, place, name, won, drawn, lost, score }) => (
            <tr key={playerId} aria-current={playerId === me.value?.id}>
              <td>{place}</td>
              <td class="name">
                {realNames || playerId === me.value?.id ? (
                  <bdi>{realNames?.get(playerId) ?? name}</bdi>
                ) : (
                  <a href={`${PAGES.invite}?${new URLSearchParams({ to: name })}`} aria-label={t.challenge(name)}>
                    <bdi>{name}</bdi>
                  </a>
                )}
              </td>
              <td class="muted">{`${won}–${drawn}–${lost}`}</td>
              <td>
                <b>{formatScore(score)}</b>
              </td>
            </tr>
          ))}
        </tbody>
      </table>
    </>
  );
}
