import { createHash, randomInt } from 'node:crypto';

/** No 0, O, 1, I or L, so that one can be copied from paper. */
const ALPHABET = '23456789abcdefghjkmnpqrstuvwxyz';

/** About five random bits a character. */
export const randomText = (length = 12): string =>
  Array.from({ length }, () => ALPHABET[randomInt(ALPHABET.length)]).join('');

/** For secrets that are random and long, and so need no slow hash. */
export const hashToken = (token: string): string => createHash('sha256').update(token).digest('hex');
