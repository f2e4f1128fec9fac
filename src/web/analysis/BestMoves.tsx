import { type Advice, type Candidate, MAX_CANDIDATES } from '../../engine/analysis.ts';
import { winningChance } from '../../engine/score.ts';
import { makePoint } from '../../notation/pos.ts';
import { opponent, type Point } from '../../rules/board.ts';
import type { Position } from '../../rules/position.ts';
import type { Markers } from '../board/Row.tsx';
import { analysisMessages } from '../messages/analysis.ts';
import { percentOf } from './descriptions.ts';
import type { useAdvice } from './use-advice.ts';

/** Only a proof gives all or nothing. */
const chanceOf = ({ score, provedIn }: Candidate): number =>
  provedIn ? Number(provedIn > 0) : Math.max(0.01, Math.min(0.99, winningChance(score)));

export const markersOf = ({ candidates }: Advice): Markers =>
  Object.fromEntries(
    candidates.map((candidate, rank) => [
      candidate.point,
      { kind: rank === 0 ? 'best' : 'good', text: `${Math.round(chanceOf(candidate) * 100)}%` },
    ]),
  );

export const ghostsOf = ({ turn }: Position, line: readonly Point[]): Markers =>
  Object.fromEntries(
    line.map((point, index) => [
      point,
      { kind: `ghost ${index % 2 ? opponent(turn) : turn}`, text: String(index + 1) },
    ]),
  );

interface Props {
  size: number;
  advisor: ReturnType<typeof useAdvice>;
  /** The line that the board shows. It stands still while the engine thinks on. */
  shown: readonly Point[] | undefined;
  onShow(line: readonly Point[] | undefined): void;
  /** Adds the line to the game, and goes so many moves into it. */
  onEnter(line: readonly Point[], moves: number): void;
}

/** The engine's controls, and its best moves with the mover's chances and their lines. */
export function BestMoves({ size, advisor, shown, onShow, onEnter }: Props) {
  const t = analysisMessages().study;
  const { advice, isOn, count, isThinkingOn } = advisor;
  const name = (point: Point) => makePoint(point, size);
  return (
    <section class="best-moves" aria-label={t.bestMoves}>
      <div class="engine">
        <button type="button" class="button" aria-pressed={isOn} onClick={advisor.toggle}>
          {t.engine}
        </button>
        {isOn && (
          <>
            <select
              aria-label={t.count}
              value={count}
              onChange={({ currentTarget }) => advisor.setCount(Number(currentTarget.value))}
            >
              {Array.from({ length: MAX_CANDIDATES }, (_, index) => (
                <option key={index} value={index + 1}>
                  {t.lines(index + 1)}
                </option>
              ))}
            </select>
            <button
              type="button"
              class={isThinkingOn ? 'button primary' : 'button'}
              onClick={isThinkingOn ? advisor.stop : advisor.thinkOn}
            >
              {isThinkingOn ? t.stop : t.thinkOn}
            </button>
          </>
        )}
      </div>
      {isOn && (advice || advisor.isRunning) && (
        // The rows keep their room while the engine starts on a position, so that the buttons below stay still.
        <ol style={{ minHeight: `${count * 40}px` }}>
          {advice?.candidates.map((candidate, rank) => {
            const { point, depth, line, provedIn } = candidate;
            const isShown = shown?.[0] === point;
            return (
              <li key={rank}>
                <button type="button" class="button" onClick={() => onEnter([point], 1)}>
                  {name(point)} <small>{percentOf(chanceOf(candidate))}</small>
                </button>
                <button
                  type="button"
                  class="line"
                  aria-pressed={isShown}
                  onClick={() => onShow(isShown ? undefined : line)}
                >
                  <small>
                    {provedIn && <b>{provedIn > 0 ? t.winsIn(provedIn) : t.losesIn(-provedIn)} · </b>}
                    {t.depth(Math.max(1, depth))}
                  </small>{' '}
                  <span>{line.map(name).join(' ')}</span>
                </button>
              </li>
            );
          })}
        </ol>
      )}
      {shown && (
        <div class="card shown-line">
          {shown.map((point, index) => (
            <button
              key={point}
              type="button"
              aria-label={t.enter(index + 1, name(point))}
              onClick={() => onEnter(shown, index + 1)}
            >
              <small>{index + 1}</small> {name(point)}
            </button>
          ))}
        </div>
      )}
    </section>
  );
}
