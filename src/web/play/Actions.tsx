import { useLayoutEffect, useRef } from 'preact/hooks';
import { Icon, type IconName } from '../shell/Icon.tsx';

export interface Command {
  readonly label: string;
  readonly icon?: IconName;
  readonly run: () => void;
  readonly primary?: boolean;
  /** For a switch. */
  readonly pressed?: boolean;
}

/** A row of buttons. Choosing one often replaces the row, as when a question follows. */
export function Actions({ commands }: { commands: readonly Command[] }) {
  const row = useRef<HTMLDivElement>(null);
  const labels = commands.map(({ label }) => label).join();
  const usedRow = useRef<string | undefined>(undefined);

  // The button that had the focus is gone, so the new row takes it.
  useLayoutEffect(() => {
    if (usedRow.current && document.activeElement === document.body) {
      row.current?.querySelector('button')?.focus({ preventScroll: true });
    }
  }, [labels]);

  const onClick = (command: Command, event: MouseEvent) => {
    // The second half of a double click must not answer a question that the first half raised.
    if (event.detail > 1 && usedRow.current !== labels) return;
    usedRow.current = labels;
    command.run();
  };

  return (
    <div class={commands.length > 4 ? 'actions many' : 'actions'} ref={row}>
      {commands.map((command) => (
        <button
          key={command.label}
          type="button"
          class={command.primary ? 'button primary' : 'button'}
          aria-pressed={command.pressed}
          onClick={(event) => onClick(command, event)}
        >
          {command.icon && <Icon name={command.icon} />}
          {command.label}
        </button>
      ))}
    </div>
  );
}
