// What a file says about its game, and about the position on the board.

import type { GameTree } from '../../notation/game-tree.ts';
import { makePoint } from '../../notation/pos.ts';
import type { Notes } from '../board/Row.tsx';
import { sideName } from '../board/theme.ts';
import { words } from '../messages/language.ts';
import { forkAt, pathOf, type Study } from './state.ts';

const labelsOf = (study: Study) => [...(forkAt(study.record, pathOf(study))?.labels ?? [])];

/** A crossing has room for the first letters. The whole label stands under the board. */
export const labelNotes = (study: Study): Notes =>
  Object.fromEntries(
    labelsOf(study).map(([point, text]) => [point, { look: 'label', text: [...text].slice(0, 3).join('') }]),
  );

function describeResult(result: string, names: GameTree['names']): string {
  const t = words().files;
  if (!/^[BW]\+/i.test(result)) return t.result(/^(0|draw)$/i.test(result) ? t.drawn : result);
  const side = /^B/i.test(result) ? 'x' : 'o';
  return t.result(t.won(names[side] ? `${names[side]} (${sideName(side)})` : sideName(side)));
}

export function Annotations({ study }: { study: Study }) {
  const { record } = study;
  const { event, date, result, names, start } = record;
  const text = [
    [forkAt(record, pathOf(study))?.comment],
    labelsOf(study).map(([point, label]) => `${makePoint(point, start.size)}: ${label}`),
    [event, date, result && describeResult(result, names)],
  ].map((parts) => parts.filter(Boolean).join(' · '));
  return (
    <>
      {text.map(
        (line, place) =>
          line && (
            <p key={place} class="comment">
              {line}
            </p>
          ),
      )}
    </>
  );
}
