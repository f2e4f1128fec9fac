import { signal } from '@preact/signals';
import type { Messages } from '../messages/en.ts';

type Notice = keyof Messages['notices'];

/** What the player has yet to read, oldest first. */
export const notices = signal<readonly Notice[]>([]);

export function notify(notice: Notice): void {
  // A notice may arise while a page is being drawn, when no state may change.
  queueMicrotask(() => {
    if (!notices.value.includes(notice)) notices.value = [...notices.value, notice];
  });
}

export function dismissNotice(): void {
  notices.value = notices.value.slice(1);
}
