// The engine's best moves for the position on the board, and the choices of how it thinks.

import { useEffect, useRef, useState } from 'preact/hooks';
import type { Advice } from '../../engine/analysis.ts';
import type { Position } from '../../rules/position.ts';
import { useEngine } from '../engine/use-engine.ts';
import { useHistoryState } from '../ui/history-state.ts';
import { overtakes } from './overtakes.ts';
import { keyOf } from './state.ts';

/** Stopping a search replaces the worker, so none is started on a position that the player only steps through. */
const SETTLE_MS = 200;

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

  const deepest = useRef<{ key: string; advice: Advice } | undefined>(undefined);
  if (result && (deepest.current?.key !== key || overtakes(result, deepest.current.advice, isEndless && !isDone)))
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
