// The game that an address asks for: `?level=NAME&side=x`, and perhaps `rule`, `opening`, `size` and the moves `from`.

import { useLayoutEffect } from 'preact/hooks';
import { useLocation } from 'preact-iso';
import { LEVELS } from '../../engine/levels.ts';
import { parsePos } from '../../notation/pos.ts';
import { PAGES } from '../../protocol/pages.ts';
import { MAX_SIZE, MIN_SIZE, SIDES, STANDARD_SIZE } from '../../rules/board.ts';
import { type Game, newGame, playOut } from '../../rules/game.ts';
import { lastStepOf, startingSide } from '../../rules/opening.ts';
import { CHARACTERS } from '../ladder/characters.ts';
import { rulesIn } from '../ladder/record.ts';
import { messages } from '../messages/language.ts';
import type { Panel } from '../play/GameScreen.tsx';
import { begin, computerGame } from './state.ts';

/** Moves that make no game in play give an empty board. */
function gameIn(query: Record<string, string>): Game {
  const rules = rulesIn(query);
  const asked = Number(query.size);
  const size = Number.isInteger(asked) && asked >= MIN_SIZE && asked <= MAX_SIZE ? asked : STANDARD_SIZE;
  const parsed = parsePos(query.from ?? '', size);
  const played = parsed.ok && parsed.moves.length > 0 ? playOut(parsed.moves, size, rules.rule) : undefined;
  return played?.ok && !played.game.outcome ? played.game : newGame(null, size, rules);
}

/** Starts the game that the address asks for. If that would end another, it returns the question to ask first. */
export function useRequestedGame(): Panel | undefined {
  const t = messages();
  const { query, route } = useLocation();
  const played = computerGame.value;
  const level = LEVELS.find((known) => known === query.level);
  const side = SIDES.find((known) => known === query.side) ?? startingSide(played.side, played.game);
  const game = gameIn(query);
  const isInPlay = !played.game.outcome && lastStepOf(played.game, played.side) >= 0;
  const isSame =
    level === played.level &&
    side === startingSide(played.side, played.game) &&
    game.moves.length === 0 &&
    (['size', 'rule', 'opening'] as const).every((term) => game[term] === played.game[term]);
  const isAsked = isInPlay && !isSame;
  const keep = () => route(PAGES.computer, true);
  const start = () => {
    if (level) begin(level, side, game);
    keep();
  };
  useLayoutEffect(() => void (level && !isAsked && (isInPlay ? keep() : start())), [level, isAsked]);
  if (!level || !isAsked) return undefined;
  return {
    headline: t.ladder.askSwitch(CHARACTERS[level].name),
    detail: t.play.abandonCost,
    isQuestion: true,
    commands: [
      { label: t.play.newGame, icon: 'plus', primary: true, run: start },
      { label: t.play.cancel, icon: 'close', dismisses: true, run: keep },
    ],
  };
}
