import { signal } from '@preact/signals';
import type { Messages } from '../messages/en.ts';

type Notice = keyof Messages['notices'];

/** The queue of unread notices, oldest first. */
export const notices = signal<readonly Notice[]>([]);

export function notify(notice: Notice): void {
  // A notice may arise during a render, when no signal may be written.
  queueMicrotask(() => {
    if (!notices.value.includes(notice)) notices.value = [...notices.value, notice];
  });
}

export function dismissNotice(): void {
  notices.value = notices.value.slice(1);
}
