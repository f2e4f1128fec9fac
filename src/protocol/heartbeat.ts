// How long a page lets a socket stay quiet before it pings. The load benchmark's players follow the same figures.

export const PING_AFTER_MS = {
  /** Shorter than the 5 s after which the server would ping, so that a quiet connection costs one exchange and not two. */
  game: 4000,
  finishedGame: 10_000,
  /** Nothing is lost if a slow game's socket is dead. */
  slowGame: 30_000,
  lobby: 5000,
  /** A game waits a minute for its players. */
  tournament: 15_000,
  /** While the player has an open challenge, and looks at another page. */
  idleLobby: 20_000,
} as const;
