import type { ReadResult } from '../../notation/game-tree.ts';
import { MAX_SIZE, MIN_SIZE } from '../../rules/board.ts';
import { analysisMessages } from '../messages/analysis.ts';
import { RulePicker } from '../play/RulesPicker.tsx';
import { Icon } from '../ui/Icon.tsx';
import { useKeyedState } from '../ui/keyed-state.ts';
import { changeRule, resize, shift, turn } from './edits.ts';
import type { Analysis } from './state.ts';

const SHIFTS = [
  ['left', -1, 0],
  ['up', 0, -1],
  ['down', 0, 1],
  ['right', 1, 0],
] as const;
const SIZES = Array.from({ length: MAX_SIZE - MIN_SIZE + 1 }, (_, index) => MIN_SIZE + index);

/** Turns and shifts the whole game, and sets its size and rule. */
export function BoardPanel({
  analysis,
  onEdit,
}: {
  analysis: Analysis;
  onEdit(analysis: Analysis, read?: ReadResult): void;
}) {
  const t = analysisMessages().study;
  const { size, rule } = analysis.tree.start;
  const [isRefused, setRefused] = useKeyedState<boolean>(analysis.tree);
  const apply = (edited: Analysis | undefined) => (edited ? onEdit(edited) : setRefused(true));
  return (
    <>
      <div class="pair">
        {(['rotate', 'mirror'] as const).map((how) => (
          <button key={how} type="button" class="button" data-repeats onClick={() => apply(turn(analysis, how))}>
            {t[how]}
          </button>
        ))}
        <select
          aria-label={t.size}
          value={size}
          onChange={({ currentTarget }) => apply(resize(analysis, Number(currentTarget.value)))}
        >
          {SIZES.map((value) => (
            <option key={value} value={value}>
              {value} × {value}
            </option>
          ))}
        </select>
      </div>
      <div class="pair">
        {SHIFTS.map(([name, columns, rows]) => (
          <button
            key={name}
            type="button"
            class="button"
            aria-label={t.shift[name]}
            title={t.shift[name]}
            data-repeats
            onClick={() => apply(shift(analysis, columns, rows))}
          >
            <Icon name={name} />
          </button>
        ))}
      </div>
      <RulePicker
        rule={rule}
        onChoose={(chosen) => {
          const changed = changeRule(analysis, chosen);
          onEdit(changed.analysis, changed.read);
        }}
      />
      {isRefused && (
        <p class="error" role="alert">
          {t.doesNotFit}
        </p>
      )}
    </>
  );
}
