import rate from 'glicko2-lite';

export interface Rating {
  readonly rating: number;
  readonly deviation: number;
  readonly volatility: number;
}

const TAU = 0.5;
const FIRST_DEVIATION = 350;
const ESTABLISHED_DEVIATION = 110;
/** Each such time without a game is one rating period. */
export const IDLE_PERIOD_MS = 5 * 86_400_000;
/** From Glicko-2's own scale to rating points. */
const SCALE = 173.7178;

export const isProvisional = ({ deviation }: Rating): boolean => deviation > ESTABLISHED_DEVIATION;

const FIRST_RATING: Rating = { rating: 1500, deviation: FIRST_DEVIATION, volatility: 0.06 };

/** False for figures that no run of games could have led to. They would spoil each opponent's too. */
export const isValidRating = ({ rating, deviation, volatility }: Rating): boolean =>
  [rating, deviation, volatility].every(Number.isFinite) &&
  Math.abs(rating) < 20_000 &&
  deviation > 1 &&
  deviation <= FIRST_DEVIATION &&
  volatility > 0.001 &&
  volatility < 10;

/** A stored rating, grown less sure by the periods since its last game. A damaged one starts afresh. */
export function ratingAt(
  { rating, deviation, volatility, rated_at }: Rating & { rated_at: number | null },
  now: number,
): Rating {
  if (!isValidRating({ rating, deviation, volatility })) return FIRST_RATING;
  const periods = Math.max(0, Math.floor((now - (rated_at ?? now)) / IDLE_PERIOD_MS) || 0);
  return {
    rating,
    volatility,
    deviation: Math.min(FIRST_DEVIATION, Math.sqrt(deviation ** 2 + periods * (volatility * SCALE) ** 2)),
  };
}

/** When a stored rating will have become provisional, if no game is played. */
export function establishedUntil({ deviation, volatility, rated_at }: Rating & { rated_at: number }): number {
  const sparePeriods = Math.floor((ESTABLISHED_DEVIATION ** 2 - deviation ** 2) / (volatility * SCALE) ** 2);
  return sparePeriods < 0 ? 0 : rated_at + (sparePeriods + 1) * IDLE_PERIOD_MS;
}

/** One rating period. A score is 1, 0.5 or 0. */
export function afterPeriod(own: Rating, games: readonly { opponent: Rating; score: number }[]): Rating {
  const results = games.map(({ opponent, score }): [number, number, number] => [
    opponent.rating,
    opponent.deviation,
    score,
  ]);
  const { rating, rd, vol } = rate(own.rating, own.deviation, own.volatility, results, { tau: TAU });
  return { rating, deviation: Math.min(FIRST_DEVIATION, rd), volatility: vol };
}
