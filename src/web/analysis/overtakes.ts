import type { Advice } from '../../engine/analysis.ts';
import { isDecided } from '../../engine/score.ts';

/** The search of a forced result ends early, so its depth says nothing. */
const leastDepth = ({ candidates }: Advice) =>
  Math.min(...candidates.filter(({ score }) => !isDecided(score)).map(({ depth }) => depth));

/**
 * Whether a search that started again on the same position has caught up with the earlier one. An endless one may have
 * several threads, which need more nodes for the same depth.
 */
export const overtakes = (later: Advice, earlier: Advice, isThinkingOn: boolean): boolean =>
  later.nodes >= earlier.nodes && (!isThinkingOn || leastDepth(later) >= leastDepth(earlier));
