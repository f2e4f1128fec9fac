// What the screen says and offers when a game against the computer is over.

import { LEVELS, type Level, rungOf } from '../../engine/levels.ts';
import { pointsAt } from '../../online/points.ts';
import { pathTo } from '../../protocol/pages.ts';
import type { Outcome } from '../../rules/outcome.ts';
import { isDefaultRules } from '../../rules/ruleset.ts';
import { CHARACTERS } from '../ladder/characters.ts';
import { messages } from '../messages/language.ts';
import type { Command } from '../play/Actions.tsx';
import type { Panel } from '../play/GameScreen.tsx';
import { pictureCommand } from '../play/picture.ts';
import { captionFor, resultFor } from '../play/status.ts';
import { pointsFor, standing, statusOf } from '../points/points.ts';
import { describeWin } from '../points/Standing.tsx';
import { isGuideFinished } from '../progress/guides.ts';
import { account } from '../session/session.ts';
import { archive } from '../storage/archive.ts';
import type { ComputerGame } from '../storage/formats.ts';
import { guideFor, isLosingStreak } from './advice.ts';
import { playAgain } from './state.ts';

/** What a win means for the player's points, or for the ladder. */
function describeReward(played: ComputerGame): string {
  const t = messages();
  if (played.practice) return t.computer.practiceCost;
  if (!isDefaultRules(played.game)) return t.rules.noPoints;
  if (pointsAt(played.level) === 0) return t.ladder.ticked;
  const { state } = statusOf(played);
  if (state === 'repeated' || state === 'refused') return t.computer[state];
  if (pointsFor(played) === 0) return t.history.accountWins;
  const { points, best } = standing.value;
  return `${t.computer.inAll(t.points(points))} ${t.history.bestIs(describeWin(best))}`;
}

export const sharePicture = ({ game, side, level }: ComputerGame, outcome: Outcome): Command =>
  pictureCommand(game, captionFor(outcome, side, CHARACTERS[level].name), CHARACTERS[level]);

export function resultPanel(
  played: ComputerGame,
  outcome: Outcome,
  review: Command,
  route: (path: string) => void,
): Panel {
  const t = messages();
  const { game, side, level } = played;
  const result = resultFor(outcome, side);
  const again: Command = { label: t.computer.playAgain, icon: 'again', run: () => playAgain() };
  const challenge = (other: Level | undefined, label: (name: string) => string, icon: 'up' | 'down'): Command[] =>
    other ? [{ label: label(CHARACTERS[other].name), icon, run: () => playAgain(other) }] : [];
  let { headline, detail } = result;
  let commands = [again, review, sharePicture(played, outcome)];

  if (result.tone === 'won') {
    if (pointsFor(played) > 0) headline += ` +${t.points(pointsFor(played))}`;
    detail += ` ${describeReward(played)}`;
    commands = [...challenge(LEVELS[rungOf(level)], t.result.next, 'up'), ...commands];
  } else if (isLosingStreak(archive.value, played, account.value?.id)) {
    const guide = guideFor(game, side);
    const help = challenge(LEVELS[rungOf(level) - 2], t.result.easier, 'down');
    if (!isGuideFinished(guide) || help.length === 0)
      help.unshift({ label: t.result.guide, icon: 'book', run: () => route(pathTo('guide', guide)) });
    detail += ` ${t.result.advice}`;
    commands = [...help, again, review];
  }
  return {
    ...result,
    headline,
    detail,
    commands: commands.map((command, index) => ({ ...command, primary: index === 0 })),
  };
}
