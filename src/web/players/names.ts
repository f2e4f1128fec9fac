import type { Person } from '../../protocol/game.ts';
import { nameOfControl } from '../../protocol/pools.ts';
import type { TimeControl } from '../../rules/clock.ts';
import { messages } from '../messages/language.ts';

/** The word for a guest comes first, where an ellipsis cannot hide it. */
export function nameOf({ name, nickname }: Pick<Person, 'name' | 'nickname'>): string {
  const t = messages().players;
  if (nickname) return `${t.guest} ${name}`;
  return name === '' ? t.deleted : name.replace(/^Guest#/, `${t.guest} `);
}

/** A question mark follows a provisional rating. */
export const ratingOf = ({ rating, provisional }: Person): string =>
  rating === undefined ? '' : `${rating}${provisional ? '?' : ''}`;

export const formatRatingChange = (change: number): string => (change < 0 ? `−${-change}` : `+${change}`);

export function describeTerms(control: TimeControl | null, rated: boolean, daysPerMove?: number | null): string {
  const t = messages();
  const pace = daysPerMove ? t.slow.pace(daysPerMove) : control ? nameOfControl(control) : t.friend.noClock;
  return `${pace} · ${rated ? t.online.rated : t.online.casual}`;
}
