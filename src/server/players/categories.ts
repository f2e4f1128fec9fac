// A player has a rating in each category, and a balance of the rated games in which they moved first.

import { type Rating, ratingAt } from '../../online/glicko.ts';
import { isTournamentRules, type Ruleset } from '../../rules/ruleset.ts';
import type { Player } from '../platform/database/tables.ts';

/** `live` and `slow` are free-style. `swap2` is the tournament rules, at either pace. */
export type Category = 'live' | 'slow' | 'swap2';

/** For a casual game of other rules, it is the category whose rating is shown. */
export const categoryOf = (terms: Ruleset & { readonly days?: number | null | undefined }): Category =>
  isTournamentRules(terms) ? 'swap2' : terms.days ? 'slow' : 'live';

const PREFIXES = { live: '', slow: 'slow_', swap2: 'swap2_' } as const;
const FIELDS = ['rating', 'deviation', 'volatility', 'rated_at'] as const;

/** The name of a category's column, such as `slow_rating`. */
export const columnOf = <Own extends Category, Field extends (typeof FIELDS)[number] | 'side_balance'>(
  category: Own,
  field: Field,
) => `${PREFIXES[category]}${field}` as const;

export const RATING_COLUMNS = (['live', 'slow', 'swap2'] as const).flatMap((category) =>
  FIELDS.map((field) => columnOf(category, field)),
);
type Rated = Pick<Player, (typeof RATING_COLUMNS)[number]>;

/** As it is stored: its deviation has not grown with the time since. */
export const storedRating = (player: Rated, category: Category) => ({
  rating: player[columnOf(category, 'rating')],
  deviation: player[columnOf(category, 'deviation')],
  volatility: player[columnOf(category, 'volatility')],
  rated_at: player[columnOf(category, 'rated_at')],
});

export const ratingOf = (player: Rated, category: Category, now: number): Rating =>
  ratingAt(storedRating(player, category), now);

export const withRating = (category: Category, rating: Rating, at: number): Partial<Player> =>
  Object.fromEntries(FIELDS.map((field) => [columnOf(category, field), field === 'rated_at' ? at : rating[field]]));
