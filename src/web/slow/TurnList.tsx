import './slow.css';
import { useLocation } from 'preact-iso';
import { PAGES, pathTo } from '../../protocol/pages.ts';
import { opponent } from '../../rules/board.ts';
import { messages } from '../messages/language.ts';
import { useNow } from '../play/now.ts';
import { resultFor } from '../play/status.ts';
import { describeTerms, nameOf } from '../players/names.ts';
import { isSignedIn, returnAfterSigningIn } from '../session/session.ts';
import { Icon } from '../ui/Icon.tsx';
import type { SlowGame } from './format.ts';
import { challenges, gameOf, ownSide } from './games.ts';
import { SmallBoard } from './SmallBoard.tsx';
import { describeTimeLeft, isUrgent } from './time-left.ts';
import { pendingMove, unsentMoves } from './unsent.ts';

function describeGame({ snapshot, dueAt }: SlowGame, now: number): string {
  const t = messages();
  const { id, result, rematch, drawOffer } = snapshot;
  const side = ownSide(snapshot) ?? 'x';
  if (!result) {
    const news = pendingMove(snapshot) ? t.slow.notSent : drawOffer === opponent(side) && t.slow.drawOffered;
    return [news, describeTimeLeft(dueAt, now)].filter(Boolean).join(' · ');
  }
  if (rematch?.state === 'offered' && rematch.side !== side) return t.game.rematchAsked;
  if (rematch?.state === 'declined' && rematch.side !== side) return t.game.rematchRefused;
  const told = result.reason === 'aborted' ? t.status.aborted : resultFor(result, side).headline;
  return unsentMoves.value[id]?.isLate ? `${told} · ${t.slow.late}` : told;
}

export function TurnList({ games }: { games: readonly SlowGame[] }) {
  const now = useNow(60_000);
  if (games.length === 0) return null;
  return (
    <ul class="card games turns">
      {games.map((game) => {
        const { snapshot, dueAt } = game;
        return (
          <li key={snapshot.id}>
            <a href={pathTo('game', snapshot.id)}>
              <SmallBoard game={gameOf(snapshot, pendingMove(snapshot)?.point)} />
              <span>
                <b class="player-name">
                  <bdi>{nameOf(snapshot.players[opponent(ownSide(snapshot) ?? 'x')])}</bdi>
                </b>{' '}
                <small class={isUrgent(dueAt, now) ? 'urgent' : ''}>{describeGame(game, now)}</small>
              </span>
              <Icon name="next" />
            </a>
          </li>
        );
      })}
    </ul>
  );
}

export function ChallengeList({ max = Infinity }: { max?: number }) {
  const t = messages().challenge;
  if (challenges.value.length === 0) return null;
  return (
    <ul class="card games">
      {challenges.value.slice(0, max).map(({ id, sender, recipient, declined, clock, ...terms }) => (
        <li key={id}>
          <a href={pathTo('challenge', id)}>
            <span>
              <b>{declined && recipient ? t.declinedBy(nameOf(recipient)) : t.from(nameOf(sender))}</b>{' '}
              <small>{describeTerms(clock, terms)}</small>
            </span>
            <Icon name="next" />
          </a>
        </li>
      ))}
    </ul>
  );
}

/** A guest's games hang on one cookie. */
export function GuestWarning() {
  const { path } = useLocation();
  if (isSignedIn()) return null;
  const t = messages().slow;
  return (
    <p class="muted">
      {t.guestWarning}{' '}
      <a class="link" href={PAGES.account} onClick={() => returnAfterSigningIn(path)}>
        {t.makeAccount}
      </a>
    </p>
  );
}
