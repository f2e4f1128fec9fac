// What a push message says. It is worked out as the message is sent, so that one which has waited is still true.

import { makePoint } from '../../notation/pos.ts';
import type { Language } from '../../protocol/languages.ts';
import { pathTo } from '../../protocol/pages.ts';
import type { NotificationKind, PushPayload } from '../../protocol/push.ts';
import { opponent } from '../../rules/board.ts';
import { placerOf } from '../../rules/opening.ts';
import type { StoredGame } from '../games/store.ts';
import { sideOf } from '../games/transition.ts';
import { challengesOf, findRow } from '../pairing/challenge-rows.ts';
import { blocksAmong } from '../players/blocks.ts';
import { nameIn, termsIn, type Words, wordsIn } from '../players/words.ts';
import { isTurnOf, loadSlowGames, type Site, slowGamesOf } from '../turns/turns.ts';

const HOUR_MS = 3_600_000;

interface Message {
  readonly player_id: string;
  readonly language: Language;
  readonly kind: NotificationKind;
  readonly subject_id: string;
}

type Text = Pick<PushPayload, 'title' | 'body'>;

function textOfGame(words: Words, stored: StoredGame, { player_id, kind }: Message, now: number): Text | undefined {
  const side = sideOf(stored, player_id);
  if (!side) return undefined;
  const name = nameIn(words, stored.players[opponent(side)]);
  const { online, rematch } = stored.state;
  const { moves, size, outcome } = online.game;
  const body = words.against(name);
  if (kind === 'challenge') {
    const terms = termsIn(words, { ...online.game, daysPerMove: online.slow?.daysPerMove, rated: stored.rated });
    return rematch?.state === 'offered' ? { title: words.wantsRematch(name), body: terms } : undefined;
  }
  if (kind === 'result' && outcome) {
    const drawn = outcome.reason === 'aborted' ? 'aborted' : 'drawn';
    return { title: words.results[outcome.winner ? (outcome.winner === side ? 'won' : 'lost') : drawn], body };
  }
  if (!isTurnOf(stored, player_id)) return undefined;
  if (kind === 'deadline')
    return { title: words.hoursLeft(Math.max(1, Math.ceil(((stored.deadline ?? now) - now) / HOUR_MS))), body };
  // Under Swap2 the opponent's last step may have been a choice, after a mark of the player's own.
  const last = placerOf(online.game, moves.length - 1) === side ? undefined : moves.at(-1);
  return { title: words.yourTurn, body: last === undefined ? body : words.played(name, makePoint(last, size)) };
}

async function contentOf(site: Site, message: Message): Promise<(Text & { path: string }) | undefined> {
  const { store } = site;
  const { subject_id: id } = message;
  const words = wordsIn(message.language);
  const [game] = await loadSlowGames(site, [id]);
  if (game) {
    const { x, o } = game.players;
    if (message.kind === 'challenge' && (await blocksAmong(store.db, [x.id, o.id])).length > 0) return undefined;
    const text = textOfGame(words, game, message, store.now());
    return text && { ...text, path: pathTo('game', id) };
  }
  const row = await findRow(store.db, id, store.now());
  const [challenge] = row && !row.game_id && !row.declined ? await challengesOf(store, [row]) : [];
  if (!challenge) return undefined;
  const title = words.challenges(nameIn(words, challenge.sender));
  return { title, body: termsIn(words, challenge), path: pathTo('challenge', id) };
}

/** Undefined if it is no longer news, as when the player has moved since. */
export async function payloadOf(site: Site, message: Message): Promise<PushPayload | undefined> {
  const content = await contentOf(site, message);
  if (!content) return undefined;
  const turns = (await slowGamesOf(site, message.player_id)).filter((game) => isTurnOf(game, message.player_id));
  return { kind: message.kind, ...content, turns: turns.length };
}
