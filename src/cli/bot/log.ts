// The bot's log, on standard output. Names are quoted, since they are other people's text.

import { withBotLabel } from '../../protocol/bot-label.ts';
import type { Person, Snapshot } from '../../protocol/game.ts';

export const log = (text: string): void => console.log(`${new Date().toISOString()} ${text}`);

export const quoteName = (person: Pick<Person, 'name' | 'bot'>): string => JSON.stringify(withBotLabel(person));

export const opponentIn = ({ players }: Snapshot, botId: string): Person =>
  players.x.id === botId ? players.o : players.x;

export function describeEnd(snapshot: Snapshot, botId: string): string {
  const { result, players } = snapshot;
  const outcome = !result?.winner ? 'no winner' : players[result.winner].id === botId ? 'won' : 'lost';
  return `${outcome} (${result?.reason}) against ${quoteName(opponentIn(snapshot, botId))}`;
}
