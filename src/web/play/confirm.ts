import { useState } from 'preact/hooks';
import { opponent, type Side } from '../../rules/board.ts';
import type { Game } from '../../rules/game.ts';
import { sideName } from '../board/theme.ts';
import { messages } from '../messages/language.ts';
import type { Command } from './Actions.tsx';
import type { Panel } from './GameScreen.tsx';
import { isChoosingSides } from './opening.ts';

interface Question {
  readonly headline: string;
  readonly detail: string;
  readonly command: Command;
}

/**
 * Makes commands ask before they run. The question stands in the place of the status and the buttons, so it never
 * covers the board. It is withdrawn when `subject` changes.
 */
export function useConfirm(subject: string) {
  const [asked, setAsked] = useState<(Question & { subject: string }) | undefined>(undefined);
  const t = messages().play;
  const close = () => setAsked(undefined);

  const ask = (headline: string, detail: string, command: Command): Command => ({
    ...command,
    run: () => setAsked({ headline, detail, command, subject }),
  });

  const panel = ({ headline, detail, command }: Question): Panel => {
    const run = () => {
      close();
      command.run();
    };
    return {
      headline,
      detail,
      isQuestion: true,
      commands: [
        { ...command, run, primary: true },
        { label: t.cancel, icon: 'close', dismisses: true, run: close },
      ],
    };
  };

  if (asked && asked.subject !== subject) close();
  return {
    question: asked?.subject === subject ? panel(asked) : undefined,
    ask,
    resign(game: Game, side: Side, run: () => void) {
      const command = { label: t.resign, icon: 'flag', run } as const;
      return isChoosingSides(game)
        ? ask(messages().swap2.askResign, messages().swap2.resignCost, command)
        : ask(t.askResign(sideName(side)), t.resignCost(sideName(opponent(side))), command);
    },
    abandon: (run: () => void) => ask(t.askAbandon, t.abandonCost, { label: t.newGame, icon: 'plus', run }),
  };
}
