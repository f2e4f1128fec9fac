import { withBotLabel } from '../../protocol/bot-label.ts';
import type { Person } from '../../protocol/game.ts';
import { nameOfControl } from '../../protocol/pools.ts';
import type { TimeControl } from '../../rules/clock.ts';
import type { AskedRules } from '../../rules/ruleset.ts';
import { messages } from '../messages/language.ts';
import { describeRules } from '../play/status.ts';

/** The word for a guest comes first, where an ellipsis cannot hide it. */
export function nameOf({ name, nickname, bot }: Pick<Person, 'name' | 'nickname' | 'bot'>): string {
  const t = messages().players;
  if (bot) return withBotLabel({ name, bot });
  if (nickname) return `${t.guest} ${name}`;
  return name === '' ? t.deleted : name.replace(/^Guest#/, `${t.guest} `);
}

/** A question mark follows a provisional rating. */
export const ratingOf = ({ rating, provisional }: Person): string =>
  rating === undefined ? '' : `${rating}${provisional ? '?' : ''}`;

export const formatRatingChange = (change: number): string => (change < 0 ? `−${-change}` : `+${change}`);

interface Terms extends AskedRules {
  readonly rated: boolean;
  readonly daysPerMove?: number | null | undefined;
}

export function describeTerms(control: TimeControl | null, terms: Terms): string {
  const t = messages();
  const { rated, daysPerMove } = terms;
  const pace = daysPerMove ? t.slow.pace(daysPerMove) : control ? nameOfControl(control) : t.friend.noClock;
  return [pace, ...describeRules(terms), rated ? t.online.rated : t.online.casual].join(' · ');
}
