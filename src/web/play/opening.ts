// What the screen says and offers during the Swap2 opening.

import type { Side } from '../../rules/board.ts';
import { type Game, sideToMove } from '../../rules/game.ts';
import { type Choice, choicesOffered, type Steps, sideToAct, stageOf, startingSide } from '../../rules/opening.ts';
import { sideName } from '../board/theme.ts';
import { messages } from '../messages/language.ts';
import type { Command } from './Actions.tsx';

export const isChoosingSides = (steps: Steps): boolean => stageOf(steps) !== 'play';

/** A player by their side; or, until sides are chosen, by their part in the opening. */
export const playerName = (steps: Steps, side: Side): string =>
  isChoosingSides(steps) ? messages().swap2.players[side] : sideName(side);

export const viewerOf = (steps: Steps, side: Side | undefined) =>
  !side ? 'spectator' : side === sideToAct(steps) ? 'actor' : 'opponent';

/** The step that is due, as it is told to whoever takes it, to their opponent, or to a spectator. */
export function openingStatus(game: Game, viewer: ReturnType<typeof viewerOf>) {
  const t = messages().swap2;
  const stage = stageOf(game);
  if (stage === 'play') return undefined;
  const next = sideName(sideToMove(game));
  const isPlacing = stage === 'three-marks' || stage === 'two-marks';
  const rule = game.rule === 'exact' ? ` ${messages().rules.names.exact}.` : '';
  if (viewer !== 'actor')
    return {
      headline: t.waiting[stage],
      detail: `${isPlacing && viewer === 'opponent' ? t.youChoose : 'Swap2.'}${rule}`,
    };
  if (!isPlacing)
    return { headline: t.choose, detail: `${t.movesNext(next)}${rule} ${stage === 'first-choice' ? t.orTwoMore : ''}` };
  const [before, marks] = stage === 'three-marks' ? [0, 3] : [3, 2];
  return { headline: t.place(next, game.moves.length - before + 1, marks), detail: t.keepEven };
}

/** Empty unless a choice is due. */
export function choiceCommands(game: Game, choose: (choice: Choice) => void): Command[] {
  const t = messages().swap2;
  return choicesOffered(game).map((choice) => ({
    ...(choice === 'two-more' ? { label: t.twoMore, icon: 'plus' } : { label: t.take(sideName(choice)), mark: choice }),
    run: () => choose(choice),
  }));
}

/** Such as "The chooser took X." Empty until sides are chosen. */
export function describeChoice({ choices }: Pick<Steps, 'choices'>): string {
  const t = messages().swap2;
  const taken = choices[choices.length - 1];
  if (!taken || taken === 'two-more') return '';
  return t.took(t.players[startingSide(taken, { choices })], sideName(taken));
}
