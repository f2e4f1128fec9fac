import type { NewChallenge } from '../../protocol/challenges.ts';
import { pathTo } from '../../protocol/pages.ts';
import { failureOf, request } from '../api/http.ts';
import { language } from '../messages/language.ts';

export const DAYS = [1, 2, 3, 5, 7, 14];
export const DEFAULT_DAYS = 3;

/** Returns the address of the challenge's page. */
export async function makeChallenge(terms: NewChallenge): Promise<string> {
  const { id } = await request<{ id: string }>('challenges', { ...terms, language: language.value });
  return pathTo('challenge', id);
}

/** A challenge may have been accepted, declined or cancelled since the page was drawn. Loading it again shows which. */
export const reloadIfGone = (reload: () => void) => (error: unknown) => {
  if (!['not-found', 'challenge-taken', 'challenge-declined'].includes(failureOf(error))) throw error;
  reload();
};
