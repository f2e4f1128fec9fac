import { useLocation } from 'preact-iso';
import { type GameTree, gameTreeOf } from '../../notation/game-tree.ts';
import { makeUrl } from '../../notation/url.ts';
import { PAGES } from '../../protocol/pages.ts';
import type { Game } from '../../rules/game.ts';
import { messages } from '../messages/language.ts';
import type { Command } from './Actions.tsx';

/** Makes the button that opens a finished game's review. */
export function useReviewCommand(): (game: Game, names?: GameTree['names']) => Command {
  const { route } = useLocation();
  return ({ moves, size, rule, choices }, names) => {
    const tree = {
      ...gameTreeOf(moves, size, names, rule),
      ...(choices.some((choice) => choice !== 'two-more') && { choices }),
    };
    return {
      label: messages().review.title,
      icon: 'chart',
      run: () => route(`${PAGES.analysis}?review#${makeUrl(tree)}`),
    };
  };
}
