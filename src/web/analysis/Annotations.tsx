// What a file says about its game, and about the position on the board.

import type { GameTree } from '../../notation/game-tree.ts';
import { makePoint } from '../../notation/pos.ts';
import type { Markers } from '../board/Row.tsx';
import { sideName } from '../board/theme.ts';
import { messages } from '../messages/language.ts';
import { type Analysis, nodeAt, pathOf } from './state.ts';

const labelsOf = (analysis: Analysis) => [...(nodeAt(analysis.tree, pathOf(analysis))?.labels ?? [])];

/** A crossing has room for the first letters. The whole label stands under the board. */
export const labelMarkers = (analysis: Analysis): Markers =>
  Object.fromEntries(
    labelsOf(analysis).map(([point, text]) => [point, { kind: 'label', text: [...text].slice(0, 3).join('') }]),
  );

function describeResult(result: string, names: GameTree['names']): string {
  const t = messages().files;
  if (!/^[BW]\+/i.test(result)) return t.result(/^(0|draw)$/i.test(result) ? t.drawn : result);
  const side = /^B/i.test(result) ? 'x' : 'o';
  return t.result(t.won(names[side] ? `${names[side]} (${sideName(side)})` : sideName(side)));
}

export function Annotations({ analysis }: { analysis: Analysis }) {
  const { tree } = analysis;
  const { event, date, result, names, start } = tree;
  const text = [
    [nodeAt(tree, pathOf(analysis))?.comment],
    labelsOf(analysis).map(([point, label]) => `${makePoint(point, start.size)}: ${label}`),
    [event, date, result && describeResult(result, names)],
  ].map((parts) => parts.filter(Boolean).join(' · '));
  return (
    <>
      {text.map(
        (line, index) =>
          line && (
            <p key={index} class="comment">
              {line}
            </p>
          ),
      )}
    </>
  );
}
