// Open Graph tags, by which a chat app shows a link to a challenge, a game or a profile.

import { readFile } from 'node:fs/promises';
import { join } from 'node:path';
import type { FastifyInstance } from 'fastify';
import { chooseLanguage, type Language } from '../../protocol/languages.ts';
import { PAGES } from '../../protocol/pages.ts';
import { summariesOf } from '../games/summaries.ts';
import { challengesOf, findRow } from '../pairing/challenge-rows.ts';
import type { Store } from '../platform/database/store.ts';
import { idParameter } from '../platform/http/api.ts';
import { originOf } from '../platform/http/origin.ts';
import { logFault } from '../platform/reporting/log.ts';
import { findAccount, personOf } from '../players/players.ts';
import { nameIn, termsIn, type Words, wordsIn } from '../players/words.ts';

const PICTURE = { path: '/icons/icon-512.png', pixels: 512 };
const LOCALES: Record<Language, string> = { ht: 'ht_HT', fr: 'fr_FR', en: 'en_US' };

interface Preview {
  /** The sender's, where it is known. */
  readonly language?: Language | null | undefined;
  describe(words: Words): { title: string; detail: string };
}

type Find = (store: Store, key: string) => Promise<Preview | undefined>;

const isId = (id: string): boolean => idParameter.safeParse({ id }).success;

const findChallenge: Find = async (store, id) => {
  const row = isId(id) && (await findRow(store.db, id, store.now()));
  const [challenge] = row ? await challengesOf(store, [row]) : [];
  if (!row || !challenge) return undefined;
  return {
    language: row.language,
    describe: (words) => ({
      title: words.challenges(nameIn(words, challenge.sender)),
      detail: termsIn(words, challenge),
    }),
  };
};

const findGame: Find = async (store, id) => {
  const rows = isId(id) ? await store.db.selectFrom('games').selectAll().where('id', '=', id).execute() : [];
  const [game] = await summariesOf(store, rows);
  if (!game) return undefined;
  const { x, o } = game.players;
  return {
    language: (await findRow(store.db, rows[0]?.challenge_id ?? '', store.now()))?.language,
    describe: (words) => ({ title: `${nameIn(words, x)} – ${nameIn(words, o)}`, detail: termsIn(words, game) }),
  };
};

const findPlayer: Find = async ({ db, now }, name) => {
  const player = await findAccount(db, name);
  if (!player || player.confined_to) return undefined;
  const person = personOf(player, now());
  const { rating = 0, provisional } = person;
  return {
    describe: (words) => ({
      title: words.invitation(nameIn(words, person)),
      detail: words.rating(rating) + (provisional ? '?' : ''),
    }),
  };
};

const FINDERS = { [PAGES.challenge]: findChallenge, [PAGES.game]: findGame, [PAGES.player]: findPlayer };
export const PREVIEWED_PAGES = Object.keys(FINDERS);

const escapeHtml = (text: string): string => text.replace(/[&<>"']/g, (mark) => `&#${mark.charCodeAt(0)};`);

function tagsOf(preview: Preview, language: Language, origin: string, url: string): string {
  const words = wordsIn(language);
  const { title, detail } = preview.describe(words);
  const properties = {
    type: 'website',
    site_name: 'Senk',
    locale: LOCALES[language],
    title,
    description: `${detail}. ${words.about}`.replace('?.', '?'),
    url: origin + url,
    image: origin + PICTURE.path,
    'image:width': PICTURE.pixels,
    'image:height': PICTURE.pixels,
  };
  return Object.entries(properties)
    .map(([name, value]) => `<meta property="og:${name}" content="${escapeHtml(String(value))}">`)
    .join('');
}

export function servePreviews(app: FastifyInstance, store: Store, root: string): void {
  for (const [page, find] of Object.entries(FINDERS)) {
    app.get<{ Params: Record<string, string>; Querystring: { lang?: unknown } }>(page, async (request, reply) => {
      const [key = ''] = Object.values(request.params);
      // The app must open even while the database is away.
      const preview = await find(store, key).catch(logFault);
      if (!preview) return reply.sendFile('index.html');
      const accepted = request.headers['accept-language']?.split(',') ?? [];
      const language = chooseLanguage([String(request.query.lang), String(preview.language), ...accepted]);
      const tags = tagsOf(preview, language, originOf(request), request.url);
      const html = await readFile(join(root, 'index.html'), 'utf8');
      reply.type('text/html; charset=utf-8').headers({ 'Cache-Control': 'no-cache', Vary: 'Accept-Language' });
      return html.replace('</title>', (end) => end + tags);
    });
  }
}
