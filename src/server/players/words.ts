// The few words that the server itself says to players, in push messages and in the previews of links.
// The Creole and the French are model-written.

import { withBotLabel } from '../../protocol/bot-label.ts';
import type { Person } from '../../protocol/game.ts';
import type { Language } from '../../protocol/languages.ts';
import type { Ruleset } from '../../rules/ruleset.ts';
import { GUEST_PREFIX } from './names.ts';

const en = {
  guest: 'Guest',
  deleted: 'Deleted account',
  about: 'Five in a row on Senk.',
  days: (days: number) => `${days} ${days === 1 ? 'day' : 'days'} a move`,
  live: 'Live game',
  exact: 'Exactly five',
  rated: 'Rated',
  casual: 'Casual',
  rating: (rating: number) => `Rating ${rating}`,
  invitation: (name: string) => `Play ${name}`,
  challenges: (name: string) => `${name} challenges you`,
  wantsRematch: (name: string) => `${name} wants a rematch`,
  yourTurn: 'Your turn',
  against: (name: string) => `Your game with ${name}`,
  played: (name: string, point: string) => `${name} played ${point}.`,
  hoursLeft: (hours: number) => `Less than ${hours} h left to move`,
  results: { won: 'You won!', lost: 'You lost', drawn: 'It’s a draw', aborted: 'Game aborted' },
};
export type Words = typeof en;

const fr: Words = {
  guest: 'Invité',
  deleted: 'Compte supprimé',
  about: 'Le cinq en ligne sur Senk.',
  days: (days) => `${days} ${days === 1 ? 'jour' : 'jours'} par coup`,
  live: 'Partie en direct',
  exact: 'Cinq exactement',
  rated: 'Classée',
  casual: 'Amicale',
  rating: (rating) => `Cote ${rating}`,
  invitation: (name) => `Jouez contre ${name}`,
  challenges: (name) => `${name} vous défie`,
  wantsRematch: (name) => `${name} veut une revanche`,
  yourTurn: 'À vous de jouer',
  against: (name) => `Votre partie contre ${name}`,
  played: (name, point) => `${name} a joué ${point}.`,
  hoursLeft: (hours) => `Moins de ${hours} h pour jouer`,
  results: { won: 'Vous avez gagné !', lost: 'Vous avez perdu', drawn: 'Partie nulle', aborted: 'Partie annulée' },
};

const ht: Words = {
  guest: 'Vizitè',
  deleted: 'Kont efase',
  about: 'Mòpyon sou Senk.',
  days: (days) => `${days} jou pa kou`,
  live: 'Pati an dirèk',
  exact: 'Senk egzak',
  rated: 'Klase',
  casual: 'Amikal',
  rating: (rating) => `Kòt ${rating}`,
  invitation: (name) => `Vin jwe ak ${name}`,
  challenges: (name) => `${name} ba ou yon defi`,
  wantsRematch: (name) => `${name} mande revanj`,
  yourTurn: 'Se tou pa ou',
  against: (name) => `Pati ou ak ${name}`,
  played: (name, point) => `${name} jwe ${point}.`,
  hoursLeft: (hours) => `Ou gen mwens pase ${hours} è pou jwe`,
  results: { won: 'Ou genyen!', lost: 'Ou pèdi', drawn: 'Pati nil', aborted: 'Pati a anile' },
};

/** English for a stored language that is damaged. */
export const wordsIn = (language: Language): Words => ({ en, fr, ht })[language] ?? en;

export function nameIn(words: Words, { name, nickname, bot }: Person): string {
  if (bot) return withBotLabel({ name, bot });
  if (nickname) return `${words.guest} ${name}`;
  return name === '' ? words.deleted : name.replace(GUEST_PREFIX, `${words.guest} `);
}

export const termsIn = (words: Words, terms: Ruleset & { daysPerMove?: number | undefined; rated: boolean }): string =>
  [
    terms.daysPerMove ? words.days(terms.daysPerMove) : words.live,
    terms.opening === 'swap2' && 'Swap2',
    terms.rule === 'exact' && words.exact,
    terms.rated ? words.rated : words.casual,
  ]
    .filter(Boolean)
    .join(' · ');
