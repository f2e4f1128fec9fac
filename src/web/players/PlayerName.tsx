import type { Person } from '../../protocol/game.ts';
import { nameOf, ratingOf } from './names.ts';

export const PlayerName = ({ player }: { player: Person }) => (
  <b class="player-name">
    <bdi>{nameOf(player)}</bdi> <small>{ratingOf(player)}</small>
  </b>
);
