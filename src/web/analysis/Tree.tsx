import { useLayoutEffect, useMemo, useRef } from 'preact/hooks';
import { makePoint } from '../../notation/pos.ts';
import { analysisMessages } from '../messages/analysis.ts';
import { type Analysis, analysisAt, pathOf } from './state.ts';
import { isLarge, treeRows } from './tree-rows.ts';

/** Deeper rows would leave no room for their moves, so the rows nearest the root give up their indent. */
const MAX_INDENTS = 12;

/** The variations. Where there are none, the list of moves says it all. */
export function Tree({ analysis, onChange }: { analysis: Analysis; onChange(analysis: Analysis): void }) {
  const { tree, line, ply } = analysis;
  const isFolded = useMemo(() => isLarge(tree), [tree]);
  const rows = useMemo(() => treeRows(tree.next, isFolded ? line : undefined), [tree, isFolded && String(line)]);
  const current = String(pathOf(analysis));
  const box = useRef<HTMLElement>(null);
  // Only the tree scrolls: `scrollIntoView` could move the page.
  useLayoutEffect(() => {
    const move = box.current?.querySelector<HTMLElement>('[aria-current="true"]');
    box.current?.scrollTo(0, move ? move.offsetTop - move.offsetHeight / 2 : 0);
  }, [current, rows]);
  if (!rows.some(({ depth }) => depth > 0)) return null;

  const depthHere =
    rows.filter(({ path }) => path.length < ply && path.every((point, at) => point === line[at])).pop()?.depth ?? 0;
  const hidden = Math.max(0, depthHere - MAX_INDENTS / 2);
  return (
    <section class="card tree" aria-label={analysisMessages().study.variations} ref={box}>
      {rows.map(({ depth, path, moves, isFolded: hasMore }) => (
        <div
          key={String([...path, moves[0]?.point])}
          class={depth > 0 ? 'variation' : ''}
          style={{ marginLeft: `${10 * Math.max(0, Math.min(MAX_INDENTS, depth - hidden))}px` }}
        >
          {moves.map(({ point, comment }, index) => {
            const to = [...path, ...moves.slice(0, index + 1).map((move) => move.point)];
            const isCurrent = String(to) === current;
            return (
              <button
                key={point}
                type="button"
                class={comment ? 'commented' : ''}
                aria-current={isCurrent}
                tabIndex={isCurrent || (index === 0 && Math.abs(to.length - ply - 0.5) < 1) ? 0 : -1}
                onClick={() => onChange(analysisAt(tree, to))}
              >
                <small>{to.length}.</small> {makePoint(point, tree.start.size)}
              </button>
            );
          })}
          {hasMore && <small>…</small>}
        </div>
      ))}
    </section>
  );
}
