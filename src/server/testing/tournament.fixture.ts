// A tournament as its organiser and players drive it over the wire.

import { setTimeout as sleep } from 'node:timers/promises';
import { sitDown, X_WINS } from './visitor.fixture.ts';

export const several = (count, make) => Promise.all(Array.from({ length: count }, make));

export async function openTournament(organiser, players, terms = {}) {
  const body = { name: 'Cup', format: 'swiss', rated: false, clock: null, ...terms };
  const { id } = await organiser.ok('/api/tournaments', body);
  const path = `/api/tournaments/${id}`;
  const known = [];
  const cup = {
    id,
    path,
    read: () => organiser.ok(path),
    command: (name, sent = {}) => organiser.ok(`${path}/${name}`, sent),
    player: (playerId) => known.find((player) => player.id === playerId),
    async join(player) {
      known.push(player);
      await player.ok(`${path}/join`, {});
    },
    async until(isSo) {
      for (;;) {
        const state = await cup.read();
        if (isSo(state)) return state;
        await sleep(100);
      }
    },
    sit: ({ gameId, x, o }) => sitDown(gameId, cup.player(x), cup.player(o)),
    /** X wins. */
    async play(pairing) {
      const game = await cup.sit(pairing);
      await game.play(
        X_WINS.match(/[a-z]\d+/g)
          .slice(game.x.game.moves.length)
          .join(''),
      );
      await Promise.all([game.x.close(), game.o.close()]);
    },
    /** Plays the games that are going on, and waits for their results. */
    async playOpen() {
      const open = inPlay(await cup.until((state) => inPlay(state).length > 0 || state.state === 'finished'));
      await Promise.all(open.map(cup.play));
      return cup.until((state) => !inPlay(state).some(({ number }) => open.some((own) => own.number === number)));
    },
    async playOut() {
      while ((await cup.playOpen()).state !== 'finished');
      return cup.read();
    },
  };
  for (const player of players) await cup.join(player);
  return cup;
}

export const inPlay = ({ pairings }) => pairings.filter(({ result }) => result === null);

export async function download(visitor, path) {
  const response = await fetch(visitor.site.url + path, { headers: { cookie: visitor.cookie, ...visitor.headers } });
  return Buffer.from(await response.arrayBuffer()).toString();
}
