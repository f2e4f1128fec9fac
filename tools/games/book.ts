import { readFile } from 'node:fs/promises';
import { UsageError } from '../../src/arguments/arguments.ts';
import { describePosError, parsePos } from '../../src/notation/pos.ts';
import { type Game, playOut } from '../../src/rules/game.ts';

export const DEFAULT_BOOK = new URL('./openings.txt', import.meta.url);

function decode(bytes: Uint8Array): string {
  const bom = Buffer.from(bytes.subarray(0, 2)).toString('hex');
  return new TextDecoder(bom === 'fffe' ? 'utf-16le' : bom === 'feff' ? 'utf-16be' : 'utf-8').decode(bytes);
}

/** Openings, one pos string a line. Blank lines, and comments from `#` on, are passed over. */
export function parseBook(bytes: Uint8Array, size: number): Game[] {
  const openings = decode(bytes)
    .split(/\r\n|\r|\n/)
    .flatMap((line, index) => {
      const refuse = (why: string) => new UsageError(`line ${index + 1} of the openings: ${why}`);
      const parsed = parsePos(line.replace(/#.*/, ''), size);
      if (!parsed.ok) throw refuse(describePosError(parsed));
      const played = playOut(parsed.moves, size);
      if (!played.ok) throw refuse(`move ${played.ply + 1} is not legal (${played.refusal})`);
      if (played.game.outcome) throw refuse('the game is already over');
      return parsed.moves.length > 0 ? [played.game] : [];
    });
  if (openings.length === 0) throw new UsageError('the openings file holds no opening');
  return openings;
}

export async function readBook(file: string | URL, size: number): Promise<Game[]> {
  return parseBook(await readFile(file), size);
}
