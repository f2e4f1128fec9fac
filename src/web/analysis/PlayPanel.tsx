import { useState } from 'preact/hooks';
import { LEVELS, rungOf } from '../../engine/levels.ts';
import { lineOf } from '../../notation/game-tree.ts';
import { makePos } from '../../notation/pos.ts';
import { movesFromEmpty } from '../../notation/write.ts';
import { SIDES, type Side } from '../../rules/board.ts';
import { isOver } from '../../rules/position.ts';
import { sideName } from '../board/theme.ts';
import { CHARACTERS } from '../ladder/characters.ts';
import { nextOpponent, pathToPlay } from '../ladder/record.ts';
import { analysisMessages } from '../messages/analysis.ts';
import { titleOf } from '../messages/levels.ts';
import { RadioGroup } from '../ui/RadioGroup.tsx';
import { type Analysis, pathOf, positionOf } from './state.ts';

/** Starts a game against the computer from the position on the board. */
export function PlayPanel({ analysis }: { analysis: Analysis }) {
  const t = analysisMessages();
  const position = positionOf(analysis);
  const { size, rule, turn } = position;
  const [level, setLevel] = useState(nextOpponent);
  const [side = turn, setSide] = useState<Side>();
  const moves = movesFromEmpty({ ...analysis.tree, next: lineOf(pathOf(analysis)) });
  if (isOver(position)) return <p class="muted">{t.study.playOver}</p>;
  if (!moves) return <p class="muted">{t.study.playUneven}</p>;
  return (
    <>
      <select
        aria-label={t.computer.level}
        value={level}
        onChange={({ currentTarget }) => setLevel(LEVELS[currentTarget.selectedIndex] ?? level)}
      >
        {LEVELS.map((value) => (
          <option key={value} value={value}>
            {rungOf(value)}. {[CHARACTERS[value].name, titleOf(value)].filter(Boolean).join(' · ')}
          </option>
        ))}
      </select>
      <RadioGroup
        label={t.computer.side}
        showLabel
        value={side}
        options={SIDES.map((value) => ({ value, label: sideName(value) }))}
        onChoose={setSide}
      />
      <a
        class="button primary"
        href={`${pathToPlay(level, side, { rule, opening: 'free' })}&size=${size}&from=${makePos(moves, size)}`}
      >
        {t.study.playAgainst(CHARACTERS[level].name)}
      </a>
    </>
  );
}
