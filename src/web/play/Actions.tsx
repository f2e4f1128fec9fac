import type { Side } from '../../rules/board.ts';
import { Mark } from '../board/Mark.tsx';
import { Icon, type IconName } from '../ui/Icon.tsx';

export interface Command {
  readonly label: string;
  readonly icon?: IconName;
  /** In place of an icon. */
  readonly mark?: Side;
  readonly run: () => void;
  readonly primary?: boolean;
  /** For a toggle button. */
  readonly pressed?: boolean;
  /** It closes a question, and Escape presses it. */
  readonly dismisses?: true;
}

/** A row of buttons. Choosing one often replaces the row, as when a question follows. */
export function Actions({ commands }: { commands: readonly Command[] }) {
  return (
    <div class={commands.length > 5 ? 'actions many' : 'actions'}>
      {commands.map((command) => (
        <button
          key={command.label}
          type="button"
          class={command.primary ? 'button primary' : 'button'}
          aria-pressed={command.pressed}
          data-dismisses={command.dismisses}
          onClick={() => command.run()}
        >
          {command.icon && <Icon name={command.icon} />}
          {command.mark && <Mark side={command.mark} />}
          {command.label}
        </button>
      ))}
    </div>
  );
}
