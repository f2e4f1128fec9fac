// Every limit on clients. Those per address leave room for a class of 40 behind one router.

export interface Rate {
  readonly burst: number;
  readonly perMinute: number;
}

export const LIMITS = {
  bodyBytes: 4096,
  /** For a list of pupils. */
  rosterBytes: 131_072,
  messageBytes: 1024,
  /** Past this a message is not read at all, and the socket is closed. */
  frameBytes: 65_536,
  /** A client that has this much unread is dropped. */
  unreadBytes: 262_144,
  requestsPerAddress: { burst: 2000, perMinute: 3000 },
  /** Into a player's own game, while their address is over its limit on requests. */
  reconnectionsPerPlayer: { burst: 30, perMinute: 60 },
  sessionsPerAddress: { burst: 300, perMinute: 60 },
  attemptsPerNameAndAddress: { burst: 10, perMinute: 1 },
  attemptsPerName: { burst: 50, perMinute: 5 },
  attemptsPerSession: { burst: 10, perMinute: 1 },
  wrongCodesPerNameAndAddress: { burst: 10, perMinute: 1 },
  /** Right passwords too, since each costs a hash. */
  passwordChecksPerAccount: { burst: 60, perMinute: 10 },
  downloadsPerPlayer: { burst: 20, perMinute: 2 },
  /** Moves that are played do not count. */
  messagesPerSocket: { burst: 40, perMinute: 600 },
  /** Over HTTP, where moves count too. */
  messagesPerPlayer: { burst: 300, perMinute: 600 },
  /** Past this, a player's challenges still arrive, but without a push message. */
  challengeNotificationsPerPlayer: { burst: 20, perMinute: 0.1 },
  phrasesPerPlayer: { burst: 3, perMinute: 6 },
  winsPerAccount: { burst: 60, perMinute: 2 },
  progressPerAccount: { burst: 200, perMinute: 60 },
  tournamentsPerAccount: { burst: 30, perMinute: 0.5 },
  /** Accounts made or reset by teachers, each of which costs a hash. */
  cardsPerAddress: { burst: 600, perMinute: 5 },
  classReadsPerTeacher: { burst: 60, perMinute: 30 },
  /** Codes of tournaments and classes that lead nowhere. */
  wrongCodesPerAddress: { burst: 200, perMinute: 10 },
  socketsPerAddress: 400,
  socketsPerPlayer: 20,
  /** A player with fewer gets into their game whatever others at their address hold. */
  assuredSocketsPerPlayer: 3,
  /** New games stop when players hold this share of the sockets. The rest is for those who reconnect. */
  playersShare: 0.97,
  /** For live games. */
  openChallenges: 10,
  openSlowChallenges: 50,
  listedChallenges: 3,
  slowGames: 50,
  blocks: 500,
  entrants: { swiss: 600, 'round-robin': 50, arena: 2000 },
  unfinishedTournaments: 20,
  /** That one account teaches, and that it is a pupil of. */
  classes: 20,
  pushSubscriptions: 10,
  tokens: 10,
  /** Streams of games that one process has open, and for how long one may go unread. */
  exports: 300,
  exportsPerAddress: 50,
  exportIdleMs: 300_000,
  queuedWins: 2000,
  queuedHashes: 1000,
} as const;
