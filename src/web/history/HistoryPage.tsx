import './history.css';
import { PAGES } from '../../protocol/pages.ts';
import { Mark } from '../board/Mark.tsx';
import { messages } from '../messages/language.ts';
import { describeOutcome } from '../play/status.ts';
import { hasAccountWins, pointsFor } from '../points/points.ts';
import { Standing } from '../points/Standing.tsx';
import { isSignedIn } from '../session/session.ts';
import { archive } from '../storage/archive.ts';
import type { FinishedGame } from '../storage/formats.ts';
import { useHistoryState } from '../ui/history-state.ts';
import { Icon } from '../ui/Icon.tsx';
import { Page } from '../ui/Page.tsx';
import { EvictionWarning } from './EvictionWarning.tsx';

const PAGE_SIZE = 30;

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
    played.kind === 'computer' ? t.history.against(t.levels[played.level]) : t.history.sameScreen,
    played.kind === 'computer' && played.practice && t.computer.practice,
    t.moves(moves.length),
  ];
  return (
    <a href={PAGES.replay.replace(':id', played.id)}>
      {outcome?.winner ? <Mark side={outcome.winner} /> : <Icon name="draw" />}
      <span>
        <b>{describeResult(played)}</b> <small>{outcome && describeOutcome(outcome)}</small>{' '}
        <small>{facts.filter(Boolean).join(' · ')}</small> <small>{t.date(new Date(played.endedAt))}</small>
      </span>
      {points > 0 && <strong>+{points}</strong>}
      <Icon name="next" />
    </a>
  );
}

export function HistoryPage() {
  const t = messages();
  const [shown, setShown] = useHistoryState('shown', PAGE_SIZE);
  const games = archive.value;
  return (
    <Page title={t.history.title} class="history">
      <Standing />
      {!isSignedIn() && hasAccountWins.value && <p class="muted">{t.history.accountWins}</p>}
      <EvictionWarning />
      {games.length === 0 ? (
        <>
          <p>{t.history.none}</p>
          <a class="button primary" href={PAGES.computer}>
            {t.home.computer}
          </a>
        </>
      ) : (
        <ul class="card games">
          {games.slice(0, shown).map((played) => (
            <li key={played.id}>
              <Entry played={played} />
            </li>
          ))}
        </ul>
      )}
      {games.length > shown && (
        <button type="button" class="button" onClick={() => setShown(shown + PAGE_SIZE)}>
          {t.history.more}
        </button>
      )}
    </Page>
  );
}
