import { Refused } from '../http/refused.ts';

export const GUEST_PREFIX = 'Guest#';

const tidy = (typed: string): string => typed.normalize('NFKC').trim().replace(/ +/g, ' ');

/** The same for names that differ only in letter case or Unicode form. Going by way of capitals folds ß and ς too. */
export const keyOfName = (typed: string): string =>
  tidy(typed).toLowerCase().toUpperCase().toLowerCase().normalize('NFKC');

/** Whether an account could have this name. Control and invisible characters never reach a query. */
export function isName(typed: string): boolean {
  const name = tidy(typed);
  return (
    /^[\p{L}\p{M}\p{N}\p{P}\p{S} ]{2,30}$/u.test(name) &&
    /[\p{L}\p{N}]/u.test(name) &&
    !/\p{Default_Ignorable_Code_Point}|\u2800|\p{M}{3}/u.test(name) &&
    !keyOfName(name).startsWith(keyOfName(GUEST_PREFIX))
  );
}

export function parseName(typed: string): { name: string; name_key: string } {
  if (!isName(typed)) throw new Refused('bad-name');
  return { name: tidy(typed), name_key: keyOfName(typed) };
}
