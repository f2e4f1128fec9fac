import type { Advice } from '../../engine/analysis.ts';
import { makePoint } from '../../notation/pos.ts';
import type { Point } from '../../rules/board.ts';
import type { Position } from '../../rules/position.ts';
import type { Markers } from '../board/Row.tsx';
import { messages } from '../messages/language.ts';
import { percentOf } from './descriptions.ts';

export const markersOf = ({ candidates }: Advice): Markers =>
  Object.fromEntries(
    candidates.map(({ point, chance }, rank) => [
      point,
      { kind: rank === 0 ? 'best' : 'good', text: `${Math.round(chance * 100)}%` },
    ]),
  );

interface Props {
  position: Position;
  advice: Advice | undefined;
  isOn: boolean;
  onSwitch(): void;
  onPlay(point: Point): void;
}

/** The engine's switch, and its best moves with the mover's winning chances. */
export function BestMoves({ position: { size }, advice, isOn, onSwitch, onPlay }: Props) {
  const t = messages().analysis;
  return (
    <section class="best-moves" aria-label={t.bestMoves}>
      <button type="button" class="button" aria-pressed={isOn} onClick={onSwitch}>
        {t.engine}
      </button>
      {advice?.candidates.map(({ point, chance }, rank) => (
        <button key={rank} type="button" class="button" onClick={() => onPlay(point)}>
          {makePoint(point, size)} <small>{percentOf(chance)}</small>
        </button>
      ))}
    </section>
  );
}
