// The engine's best moves for the position on the board, and the choices of how it thinks.

import { useEffect, useRef, useState } from 'preact/hooks';
import type { Advice } from '../../engine/analysis.ts';
import { isDecided } from '../../engine/score.ts';
import type { Position } from '../../rules/position.ts';
import { useEngine } from '../engine/use-engine.ts';
import { useHistoryState } from '../ui/history-state.ts';
import { keyOf } from './state.ts';

/** Stopping a search replaces the worker, so none is started on a position that the player only steps through. */
const SETTLE_MS = 200;

/** The search of a forced result ends early, so its depth says nothing. */
const leastDepth = ({ candidates }: Advice) =>
  Math.min(...candidates.filter(({ score }) => !isDecided(score)).map(({ depth }) => depth));

/** `isFree` is false while the engine has other work. */
export function useAdvice(position: Position, isFree: boolean, isOnAtFirst: boolean) {
  const [isOn, setOn] = useState(isOnAtFirst);
  const [count, setCount] = useHistoryState('bestMoves', 3);
  const [isEndless, setEndless] = useState(false);
  const [stoppedAt, setStoppedAt] = useState('');
  const key = `${keyOf(position)} ${count}`;
  const isRunning = isOn && isFree && stoppedAt !== key;
  const [settledAt, setSettledAt] = useState(key);
  useEffect(() => {
    const timer = setTimeout(() => setSettledAt(key), SETTLE_MS);
    return () => clearTimeout(timer);
  }, [key]);
  const { result, isDone, hasFailed } = useEngine(
    'advise',
    isRunning && settledAt === key ? { position, count, isEndless } : undefined,
  );

  // A search that starts again on the same position must not replace a deeper result. An endless one may have several
  // threads, which need more nodes for the same depth.
  const overtakes = (later: Advice, earlier: Advice) =>
    later.nodes >= earlier.nodes && (!isEndless || isDone || leastDepth(later) >= leastDepth(earlier));
  const deepest = useRef<{ key: string; advice: Advice } | undefined>(undefined);
  if (result && (deepest.current?.key !== key || overtakes(result, deepest.current.advice)))
    deepest.current = { key, advice: result };
  return {
    advice: isOn && deepest.current?.key === key ? deepest.current.advice : undefined,
    hasFailed,
    isOn,
    isRunning,
    count,
    /** It will go on until it is stopped. */
    isThinkingOn: isEndless && isRunning && !isDone && !hasFailed,
    setCount,
    toggle() {
      setOn(!isOn);
      setEndless(false);
      setStoppedAt('');
    },
    thinkOn() {
      setEndless(true);
      setStoppedAt('');
    },
    stop() {
      setEndless(false);
      setStoppedAt(key);
    },
  };
}
