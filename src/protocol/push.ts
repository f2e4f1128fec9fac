// Web Push. The page and its service worker import this, so it has no schemas.

export const NOTIFICATION_KINDS = ['turn', 'challenge', 'deadline', 'result'] as const;
export type NotificationKind = (typeof NOTIFICATION_KINDS)[number];

/** What a push message holds, as JSON. */
export interface PushPayload {
  readonly kind: NotificationKind;
  readonly title: string;
  readonly body: string;
  /** The page that it leads to. A later message with the same path replaces it. */
  readonly path: string;
  /** The slow games in which it is the player's turn. */
  readonly turns: number;
}
