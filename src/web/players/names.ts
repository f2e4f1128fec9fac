import type { Person } from '../../protocol/game.ts';
import { nameOfControl } from '../../protocol/pools.ts';
import type { TimeControl } from '../../rules/clock.ts';
import { messages } from '../messages/language.ts';

export function nameOf({ name }: Pick<Person, 'name'>): string {
  const t = messages().players;
  return name === '' ? t.deleted : name.replace(/^Guest#/, `${t.guest} `);
}

/** A question mark follows a provisional rating. */
export const ratingOf = ({ rating, provisional }: Person): string =>
  rating === undefined ? '' : `${rating}${provisional ? '?' : ''}`;

export const formatRatingChange = (change: number): string => (change < 0 ? `−${-change}` : `+${change}`);

export function describeTerms(control: TimeControl | null, rated: boolean): string {
  const t = messages();
  return `${control ? nameOfControl(control) : t.friend.noClock} · ${rated ? t.online.rated : t.online.casual}`;
}
