import { makePoint } from '../../notation/pos.ts';
import { opponent, type Point, type Side, sideAt } from '../../rules/board.ts';
import type { Game } from '../../rules/game.ts';
import { openingPlies } from '../../rules/opening.ts';
import { type Outcome, winningMarks } from '../../rules/outcome.ts';
import { positionAfter } from '../../rules/position.ts';
import type { AskedRules } from '../../rules/ruleset.ts';
import { sideName } from '../board/theme.ts';
import { messages } from '../messages/language.ts';
import { describeChoice } from './opening.ts';

export function describeOutcome(outcome: Outcome): string {
  const t = messages().status;
  return outcome.winner
    ? t[outcome.reason](sideName(outcome.winner), sideName(opponent(outcome.winner)))
    : t[outcome.reason];
}

/** Such as "X played h8." Empty before the first move. */
export function describeLastMove(moves: readonly Point[], size: number): string {
  const last = moves[moves.length - 1];
  return last === undefined ? '' : messages().status.played(sideName(sideAt(moves.length - 1)), makePoint(last, size));
}

/** How the rules differ from the default, as the parts of a list. */
export function describeRules({ rule, opening }: AskedRules): string[] {
  const t = messages().rules;
  return [...(opening === 'swap2' ? [t.openings.swap2] : []), ...(rule === 'exact' ? [t.names.exact] : [])];
}

/** The last move or choice, with a reminder of the rule where it is not the default. Empty before the first move. */
export function describeLastStep(game: Game): string {
  const t = messages().rules;
  const { moves, size, rule, outcome } = game;
  const step = (moves.length === openingPlies(game) && describeChoice(game)) || describeLastMove(moves, size);
  if (!step || rule === 'freestyle' || outcome) return step;
  const isSix = winningMarks(positionAfter(moves, size), moves[moves.length - 1] ?? 0).length > 0;
  return `${step} ${isSix ? t.six : `${t.names.exact}.`}`;
}

export type Tone = 'won' | 'lost' | 'drawn';

const toneFor = ({ winner }: Outcome, side: Side): Tone => (!winner ? 'drawn' : winner === side ? 'won' : 'lost');

/** The end of a game, as it is told to the player of `side`. */
export function resultFor(outcome: Outcome, side: Side): { tone: Tone; headline: string; detail: string } {
  const tone = toneFor(outcome, side);
  return { tone, headline: messages().result[tone], detail: `${describeOutcome(outcome)}.` };
}

/** The end of a game, as the player of `side` tells it to others. */
export const captionFor = (outcome: Outcome, side: Side, opponentName: string): string =>
  messages().result.captions[toneFor(outcome, side)](opponentName);
