// Help during a game on this device: a hint, and the threats on the board.

import { useState } from 'preact/hooks';
import { makePoint } from '../../notation/pos.ts';
import type { Game } from '../../rules/game.ts';
import { positionAfter } from '../../rules/position.ts';
import type { Notes } from '../board/Row.tsx';
import { noted } from '../board/view.ts';
import { useAnswer } from '../engine/use-engine.ts';
import { words } from '../messages/language.ts';
import type { Command } from './Actions.tsx';
import { showThreats } from './threats.ts';

export interface Aids {
  readonly commands: readonly Command[];
  readonly notes: Notes | undefined;
  readonly detail: string | undefined;
}

/** Both lapse with the game's `id`, and a hint with the next move. `guard` may put a price on them. */
export function useAids(id: string, game: Game, mayMove: boolean, guard = (command: Command) => command): Aids {
  const t = words();
  const moment = `${id} ${game.moves}`;
  const [hintedAt, setHintedAt] = useState('');
  const [watchedId, setWatchedId] = useState('');
  const position = positionAfter(game.moves, game.size);
  const isHinted = hintedAt === moment && mayMove && !game.outcome;
  const hint = useAnswer('hint', isHinted ? { position } : undefined);
  const threats = watchedId === id ? showThreats(position) : undefined;

  let detail = threats?.detail;
  if (isHinted) detail = hint.hasFailed ? t.analysis.failed : t.aids.thinking;
  if (hint.answer !== undefined) detail = t.aids.hinted(makePoint(hint.answer, game.size));
  const askForHint = () => {
    setHintedAt(moment);
    if (hint.hasFailed) hint.retry();
  };
  const hintCommand: Command = { label: t.aids.hint, icon: 'bulb', run: askForHint };
  return {
    commands: [
      // Out of turn it shows nothing, so it must cost nothing.
      mayMove ? guard(hintCommand) : hintCommand,
      guard({
        label: t.aids.threats,
        icon: 'eye',
        pressed: Boolean(threats),
        run: () => setWatchedId(threats ? '' : id),
      }),
    ],
    notes: hint.answer === undefined ? threats?.notes : { ...threats?.notes, ...noted([hint.answer], 'ring') },
    detail,
  };
}
