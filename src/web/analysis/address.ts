// The position lives in the address. Its variations live beside it in the browser's history, as SGF.

import { makeLink, parseLink } from '../../notation/link.ts';
import { type Fault, mainLine, type Omission, recordOf } from '../../notation/record.ts';
import { makeSgf, parseSgf } from '../../notation/sgf.ts';
import { STANDARD_SIZE } from '../../rules/board.ts';
import { forkAt, pathOf, type Study, studyAt } from './study.ts';

export interface Opened {
  readonly study: Study;
  readonly fault?: Fault;
  readonly omissions?: readonly Omission[];
}

export const emptyStudy = (): Study => studyAt(recordOf([], STANDARD_SIZE));

/** An address that holds no game leaves `present` on the board. */
export function readAddress(present: Study): Opened {
  const read = parseLink(location.hash);
  if (!read.ok) return { study: present, fault: read };
  const path = mainLine(read.record.next);
  const sgf: unknown = history.state?.sgf;
  const kept = typeof sgf === 'string' ? parseSgf(sgf) : undefined;
  const fits = kept?.ok && forkAt(kept.record, path) && makeLink(kept.record, path) === makeLink(read.record);
  return { study: studyAt(fits ? kept.record : read.record, path), omissions: read.omissions };
}

export function writeAddress(study: Study, isReviewed: boolean): void {
  const link = makeLink(study.record, pathOf(study));
  const address = `${location.pathname}${isReviewed ? '?review' : ''}${link && `#${link}`}`;
  try {
    history.replaceState({ sgf: makeSgf(study.record) }, '', address);
  } catch {
    // Safari limits how often the address may change. The next move sets it right.
  }
}
