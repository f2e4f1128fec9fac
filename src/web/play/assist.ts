// Help during a game on this device: a hint, and the threats on the board.

import { useState } from 'preact/hooks';
import { makePoint } from '../../notation/pos.ts';
import type { Game } from '../../rules/game.ts';
import { positionIn } from '../../rules/position.ts';
import type { Markers } from '../board/Row.tsx';
import { markersAt } from '../board/view.ts';
import { useEngine } from '../engine/use-engine.ts';
import { messages } from '../messages/language.ts';
import type { Command } from './Actions.tsx';
import { threatOverlay } from './threats.ts';

export interface Assist {
  readonly commands: readonly Command[];
  /** The buttons choose the terms of a game that has not begun, and the first stands on the right. */
  readonly isForSetup?: boolean;
  readonly markers?: Markers | undefined;
  readonly detail?: string | undefined;
}

/** Both are reset when the game's `id` changes, and the hint at the next move. `guard` may add a confirmation. */
export function useAssist(id: string, game: Game, mayMove: boolean, guard = (command: Command) => command): Assist {
  const t = messages();
  const positionKey = `${id} ${game.moves}`;
  const [hintedAt, setHintedAt] = useState('');
  const [threatsGameId, setThreatsGameId] = useState('');
  const position = positionIn(game);
  const isHinted = hintedAt === positionKey && mayMove && !game.outcome;
  const hint = useEngine('hint', isHinted ? { position } : undefined);
  const threats = threatsGameId === id ? threatOverlay(position) : undefined;

  let detail = threats?.detail;
  if (isHinted) detail = hint.hasFailed ? t.analysis.failed : t.assist.thinking;
  if (hint.result !== undefined) detail = t.assist.hinted(makePoint(hint.result, game.size));
  const askForHint = () => {
    setHintedAt(positionKey);
    if (hint.hasFailed) hint.retry();
  };
  const hintCommand: Command = { label: t.assist.hint, icon: 'bulb', run: askForHint };
  return {
    commands: [
      // Out of turn it shows nothing, so it must not make the game practice.
      mayMove ? guard(hintCommand) : hintCommand,
      guard({
        label: t.assist.threats,
        icon: 'eye',
        pressed: Boolean(threats),
        run: () => setThreatsGameId(threats ? '' : id),
      }),
    ],
    markers:
      hint.result === undefined ? threats?.markers : { ...threats?.markers, ...markersAt([hint.result], 'ring') },
    detail,
  };
}
