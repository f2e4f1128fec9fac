// The terminal's messages for a game that could not be read, or was read only in part.

import { UsageError } from '../arguments/arguments.ts';
import { describeOmission, describeReadError } from '../notation/describe.ts';
import type { GameTree, Omission, ReadResult } from '../notation/game-tree.ts';

/** The flags that help. */
const REMEDIES: Partial<Record<Omission['kind'], string>> = {
  'may-be-exact': ': to read it as exactly five, add --rule exact',
  'more-games': '; choose with --game N, or --game all',
  encoding: '; name it with --encoding, such as gbk, windows-1252 or utf-8',
  lines: '; if so, choose with --game N, or --game all',
};

export const printNotice = (text: string): void => console.error(`senk: ${text}`);

/** The game, with a notice for all that was left out of it. `source` says what was read. */
export function requireGame(read: ReadResult, source: string, notify = printNotice): GameTree {
  const notices = read.omissions.map((omission) => describeOmission(omission) + (REMEDIES[omission.kind] ?? ''));
  if (!read.ok) throw new UsageError(`${source}: ${[describeReadError(read), ...notices].join('; ')}`);
  for (const text of notices) notify(text);
  return read.tree;
}
