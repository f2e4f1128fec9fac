import { useEffect } from 'preact/hooks';
import { pointsIn } from '../../notation/pos.ts';
import { pathTo } from '../../protocol/pages.ts';
import type { Board, StandingRow } from '../../protocol/tournaments.ts';
import { SIDES, STANDARD_SIZE } from '../../rules/board.ts';
import { schoolMessages } from '../messages/school.ts';
import { requestWakeLock } from '../online/wake-lock.ts';
import { nameOf } from '../players/names.ts';
import { SmallBoard } from '../slow/SmallBoard.tsx';
import { Icon } from '../ui/Icon.tsx';
import { Page } from '../ui/Page.tsx';
import { useProjector } from './follow.ts';
import { RoundControls } from './RoundControls.tsx';
import { formatScore, Podium } from './Standings.tsx';
import { Status } from './status.tsx';
import { JoiningCode, Waiting } from './widgets.tsx';

/** A longer list takes two columns. */
const ONE_COLUMN = 12;

function Boards({ boards }: { boards: readonly Board[] }) {
  const columns = Math.ceil(Math.sqrt(boards.length));
  return (
    <ul class="boards" style={{ '--columns': columns, '--rows': Math.ceil(boards.length / columns) }}>
      {boards.map((board) => (
        <li key={board.gameId} data-over={board.result !== null}>
          <SmallBoard game={{ moves: pointsIn(board.moves ?? '', STANDARD_SIZE), size: STANDARD_SIZE }} />
          {SIDES.map((side) => (
            <p key={side} data-side={side} data-won={board.result === side}>
              <bdi>{nameOf(board[side])}</bdi>
              {board.result && <b>{formatScore(board.result === 'draw' ? 0.5 : Number(board.result === side))}</b>}
            </p>
          ))}
        </li>
      ))}
    </ul>
  );
}

function Places({ rows, hasScores }: { rows: readonly StandingRow[]; hasScores: boolean }) {
  const lines = rows.length > ONE_COLUMN ? Math.ceil(rows.length / 2) : ONE_COLUMN;
  return (
    <ol class="places" style={{ '--lines': lines }} aria-label={schoolMessages().tournaments.standings}>
      {rows.map((row) => (
        <li key={row.playerId} data-status={row.status}>
          {hasScores && <span>{row.place}</span>}
          <bdi>{nameOf(row)}</bdi>
          {hasScores && <b>{formatScore(row.score)}</b>}
        </li>
      ))}
    </ol>
  );
}

/** For the front of a room. */
export function ProjectorPage({ id }: { id: string }) {
  const { tournaments: t, app } = schoolMessages();
  const { view, isConnected, ...refusal } = useProjector(id);
  useEffect(requestWakeLock, []);
  if (!view) return <Waiting title={t.projector} signIn={t.signInToSee} {...refusal} />;
  const { summary, top, boards } = view;
  const isFinished = summary.state === 'finished';
  const showsBoards = !isFinished && boards.length > 0;
  return (
    <Page title={summary.name} class="school projector">
      <div class="projector-controls">
        <RoundControls {...view} />
        <a class="icon-button" href={pathTo('tournament', id)} aria-label={app.dismiss}>
          <Icon name="close" />
        </a>
      </div>
      <Status view={view} isConnected={isConnected} />
      <div class="show">
        {isFinished ? (
          <Podium rows={top} />
        ) : showsBoards ? (
          <Boards boards={boards} />
        ) : (
          <JoiningCode code={summary.joinCode} />
        )}
      </div>
      <div class="side">
        {showsBoards && <JoiningCode code={summary.joinCode} />}
        <Places rows={top} hasScores={summary.round > 0} />
      </div>
    </Page>
  );
}
