// Names that a reader would take for one another. It follows the skeletons of Unicode's UTS 39, but those are blind to
// letter case and too eager for names: they would make "Cam" of "Carn", and with case folded, "All" of "ALI".

import unhomoglyph from 'unhomoglyph';

/** Accents are left as they are, so that an accented letter stays distinct from the plain one. */
function mapLetters(name: string, map: (letter: string) => string): string {
  const decomposed = name.normalize('NFD').replace(/(?<=[iıj])\u0307/g, '');
  return decomposed.replace(/\P{M}/gu, map);
}

const prototypeOf = (letter: string): string => unhomoglyph(letter).replace('rn', 'm');

/** Equal for "Paul" and "PauI". */
const asWritten = (name: string): string => mapLetters(name, prototypeOf);

/** Equal for "ana" and "Аna", whose А is Cyrillic. A capital that looks like an l is an i. */
const inAnyCase = (name: string): string =>
  mapLetters(name, (letter) => {
    const prototype = prototypeOf(letter);
    return prototype === 'l' && /\p{Lu}/u.test(letter) ? 'i' : prototype.toLowerCase();
  });

export const looksLike = (a: string, b: string): boolean =>
  asWritten(a) === asWritten(b) || inAnyCase(a) === inAnyCase(b);

/** Look-alikes have the same skeleton, and so do a few names that are not, such as "Ali" and "All". */
export const skeletonOf = (name: string): string => inAnyCase(name).replaceAll('i', 'l');

const bareSkeletonOf = (name: string): string => skeletonOf(name).replace(/[^\p{L}\p{N}]/gu, '');

/** What the page calls a guest, before their number, and a deleted account, in each language. */
const LABELS = ['Guest', 'Invité', 'Envite', 'Vizitè', 'Deleted account', 'Compte supprimé', 'Kont efase'];
// In a skeleton, 1 and 0 have become l and o.
const LABEL = new RegExp(`^(${LABELS.map(bareSkeletonOf).join('|')})([\\p{N}lo]*)$`, 'u');

export function looksLikeLabel(name: string): boolean {
  const [, label, number] = LABEL.exec(bareSkeletonOf(name)) ?? [];
  // Letters that run on from the label, as in "Guesto", are no number.
  return label !== undefined && (number === '' || /\p{N}|\P{L}\p{L}+$/u.test(name));
}
