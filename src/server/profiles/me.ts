import { isProvisional } from '../../online/glicko.ts';
import type { Me } from '../../protocol/players.ts';
import { gamesInPlay } from '../games/by-player.ts';
import type { Store } from '../platform/database/store.ts';
import type { Player } from '../platform/database/tables.ts';
import { type Category, ratingOf } from '../players/categories.ts';
import { classesOf } from '../players/classmates.ts';
import { bestOf, isGuest } from '../players/players.ts';
import { currentTournaments } from '../tournaments/lists.ts';

/** A player as they see themselves. A profile's schema leaves out what is private. */
export async function loadMe({ db, now }: Store, player: Player): Promise<Me> {
  const shown = (category: Category) => {
    const rating = ratingOf(player, category, now());
    return { value: rating.rating, deviation: rating.deviation, provisional: isProvisional(rating) };
  };
  const tournaments = await currentTournaments(db, player.id, now());
  const classes = isGuest(player) ? [] : await classesOf(db, player.id);
  return {
    id: player.id,
    name: player.name,
    guest: isGuest(player),
    ...(player.is_bot === 1 && { bot: true }),
    rating: shown('live'),
    ...(player.slow_rated_at !== null && { slowRating: shown('slow') }),
    ...(player.swap2_rated_at !== null && { swap2Rating: shown('swap2') }),
    points: player.points,
    best: bestOf(player),
    playing: await gamesInPlay(db, player.id),
    ...(tournaments.length > 0 && { tournaments }),
    ...(classes.length > 0 && { classes }),
    ...(player.confined_to && { confined: true }),
    ...(!isGuest(player) && !player.recovery_confirmed && { recoveryCodeUnconfirmed: true }),
  };
}
