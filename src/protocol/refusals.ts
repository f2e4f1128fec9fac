/** Every refusal, by its code: the HTTP status that it has in a response, and its message for programmers. */
export const REFUSALS = {
  malformed: [400, 'The request is not of the expected form.'],
  'bad-name': [
    400,
    'A name has 2 to 30 visible characters, with a letter or digit among them, and does not start with "Guest#".',
  ],
  'bad-password': [400, 'A password has 8 to 200 characters.'],
  'not-a-win': [400, 'These moves are not a legal game that this side won with five in a row.'],
  'unknown-build': [400, 'This server has never served that engine build.'],
  'signed-out': [401, 'This needs a session: sign in, or play as a guest.'],
  'wrong-password': [401, 'The name or the password is wrong.'],
  'wrong-code': [401, 'The name or the recovery code is wrong.'],
  'foreign-origin': [403, 'Requests from another site are not served.'],
  'account-needed': [403, 'This needs an account. Guests play casual games.'],
  banned: [403, 'This account has been banned by the operator of the site.'],
  'not-a-player': [403, 'Only the two players can do that.'],
  'not-found': [404, 'There is nothing at this address.'],
  'name-taken': [409, 'That name is taken.'],
  'own-challenge': [409, 'You cannot accept your own challenge.'],
  'challenge-taken': [409, 'Someone else has accepted this challenge.'],
  'already-playing': [409, 'Finish the game that you are in first.'],
  'seed-used': [409, 'A win with this seed has already been counted.'],
  'game-over': [409, 'The game is over.'],
  'game-not-over': [409, 'The game is not over.'],
  'out-of-turn': [409, 'It is not your turn.'],
  'wrong-ply': [409, '`ply` must be the number of moves already played.'],
  'off-board': [409, 'That point is not on the board.'],
  occupied: [409, 'That point is occupied.'],
  'already-offered': [409, 'Your offer already stands.'],
  'no-offer': [409, 'Your opponent has made no offer.'],
  'offer-too-soon': [409, 'After a refusal, wait 10 plies to offer a draw again.'],
  'nothing-to-undo': [409, 'There is no move to undo.'],
  'opponent-left': [409, 'Your opponent has left.'],
  'too-large': [413, 'That is larger than the limit.'],
  'too-fast': [429, 'Too many requests. Wait a little.'],
  'too-many-attempts': [429, 'Too many wrong attempts. Wait a few minutes.'],
  'too-many-challenges': [429, 'You have too many open challenges. Cancel one.'],
  'too-many-connections': [429, 'Too many connections are open.'],
  'queue-full': [429, 'Too many wins are waiting to be checked. Send this one later.'],
  'server-full': [429, 'The server holds as many games as it can. Try again in a minute.'],
  unavailable: [503, 'The server cannot store anything just now. Try again shortly: no clock is charged meanwhile.'],
  'disk-full': [503, "The server's disk is full, or cannot be written. No clock is charged meanwhile."],
} as const;

export type RefusalCode = keyof typeof REFUSALS;

/** The code with which a socket is closed when its session ends. */
export const SESSION_ENDED = 4001;
