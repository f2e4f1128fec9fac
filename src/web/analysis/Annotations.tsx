// What a file says about its game, and about the position on the board.

import { isRenju } from '../../notation/game-tree.ts';
import { makePoint } from '../../notation/pos.ts';
import type { Markers } from '../board/Row.tsx';
import { analysisMessages } from '../messages/analysis.ts';
import { describeChoice } from '../play/opening.ts';
import { describeOmission, describeResult } from './descriptions.ts';
import { type Analysis, nodeAt, pathOf } from './state.ts';

const labelsOf = (analysis: Analysis) => [...(nodeAt(analysis.tree, pathOf(analysis))?.labels ?? [])];

/** A crossing has room for the first letters. The whole label stands under the board. */
export const labelMarkers = (analysis: Analysis): Markers =>
  Object.fromEntries(
    labelsOf(analysis).map(([point, text]) => [point, { kind: 'label', text: [...text].slice(0, 3).join('') }]),
  );

/** `isJustRead` says that the report on the file is on the screen too. */
export function Annotations({ analysis, isJustRead }: { analysis: Analysis; isJustRead: boolean }) {
  const { tree } = analysis;
  const { event, date, result, names, start, choices } = tree;
  const text = [
    [nodeAt(tree, pathOf(analysis))?.comment],
    labelsOf(analysis).map(([point, label]) => `${makePoint(point, start.size)}: ${label}`),
    [event, date, result && analysisMessages().files.result(describeResult(result, names))],
    [choices && `Swap2. ${describeChoice({ choices })}`],
    [isRenju(tree.ruleName) && !isJustRead && describeOmission({ kind: 'renju', count: 0 })],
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
