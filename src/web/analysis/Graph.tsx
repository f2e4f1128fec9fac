import type { Review } from '../../engine/review.ts';
import type { GameTree } from '../../notation/game-tree.ts';
import { Mark } from '../board/Mark.tsx';
import { sideName } from '../board/theme.ts';
import { analysisMessages } from '../messages/analysis.ts';
import { moverAt } from './state.ts';

interface Props {
  tree: GameTree;
  review: Review;
  /** Where the board stands, if it is on the game's own line. */
  ply: number | undefined;
  onView(ply: number): void;
}

/** X's winning chances, move by move: X's share lies below the line, and O's above it. */
export function Graph({ tree, review: { evaluations, turningPoints = [] }, ply, onView }: Props) {
  const last = Math.max(1, evaluations.length - 1);
  const heightAt = (at: number) => {
    const chance = evaluations[at]?.chance ?? 0.5;
    return (100 * (moverAt(tree, at) === 'x' ? 1 - chance : chance)).toFixed(1);
  };
  const known = [...evaluations.keys()].filter((at) => evaluations[at]);
  const curve = known.map((at) => `${at} ${heightAt(at)}`).join('L');
  const [first] = known;
  const choose = (event: PointerEvent) => {
    const { left, width } = (event.currentTarget as Element).getBoundingClientRect();
    onView(Math.max(0, Math.min(evaluations.length - 1, Math.round(((event.clientX - left) / width) * last))));
  };
  return (
    <div class="graph">
      <div>
        <Mark side="o" />
        <Mark side="x" />
      </div>
      <svg
        viewBox={`0 0 ${last} 100`}
        preserveAspectRatio="none"
        role="img"
        aria-label={analysisMessages().findings.graph(sideName('x'))}
        onPointerDown={choose}
      >
        {first !== undefined && <path class="of-o" d={`M${curve}V0H${first}z`} />}
        {first !== undefined && <path class="of-x" d={`M${curve}V100H${first}z`} />}
        <path class="even" d={`M0 50H${last}`} />
        {ply !== undefined && <path class="here" d={`M${ply} 0V100`} />}
        <path
          class="turns"
          d={turningPoints
            .map((turningPoint) => `M${turningPoint.ply + 1} ${heightAt(turningPoint.ply + 1)}h0`)
            .join('')}
        />
      </svg>
    </div>
  );
}
