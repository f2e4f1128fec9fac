import { useState } from 'preact/hooks';
import { SIDES, type Side } from '../../rules/board.ts';
import { fivesOn, type Position, positionAfter } from '../../rules/position.ts';
import { Mark } from '../board/Mark.tsx';
import { sideName } from '../board/theme.ts';
import { analysisMessages } from '../messages/analysis.ts';
import { Actions } from '../play/Actions.tsx';
import { StudyBoard } from '../study/StudyBoard.tsx';
import { RadioGroup } from '../ui/RadioGroup.tsx';
import { editPosition } from './state.ts';

const labelled = (side: Side, text: string) => ({
  value: side,
  label: (
    <>
      <Mark side={side} /> {text}
    </>
  ),
});

/** The position editor. `onLeave` gets undefined if the player cancels, or changes nothing. */
export function SetUp({ from, onLeave }: { from: Position; onLeave(position: Position | undefined): void }) {
  const t = analysisMessages();
  const [position, setPosition] = useState(from);
  const [tool, setTool] = useState<Side | 'erase'>('x');
  const [cleared, setCleared] = useState<Position | undefined>(undefined);
  const isChanged = `${position.turn}${position.marks}` !== `${from.turn}${from.marks}`;
  const canUndo = cleared && !position.marks.some(Boolean);
  const clearOrUndo = () => {
    setCleared(canUndo ? undefined : position);
    setPosition(canUndo ? cleared : positionAfter([], position.size, position.rule));
  };
  return (
    <StudyBoard
      view={{ ...position, last: undefined, winning: fivesOn(position) }}
      turn={undefined}
      onChoose={(point) => setPosition(editPosition(position, point, tool))}
      headline={t.study.setUp}
      detail={t.study.setUpHint}
    >
      <RadioGroup<Side | 'erase'>
        label={t.study.tool}
        value={tool}
        options={[
          ...SIDES.map((side) => labelled(side, t.study.add(sideName(side)))),
          { value: 'erase', label: t.study.erase },
        ]}
        onChoose={setTool}
      />
      <RadioGroup
        label={t.study.mover}
        value={position.turn}
        options={SIDES.map((side) => labelled(side, t.status.turn(sideName(side))))}
        onChoose={(turn) => setPosition({ ...position, turn })}
      />
      <Actions
        commands={[
          {
            label: t.settings.done,
            icon: 'check',
            primary: true,
            run: () => onLeave(isChanged ? position : undefined),
          },
          { label: canUndo ? t.study.undo : t.study.clear, icon: canUndo ? 'undo' : 'plus', run: clearOrUndo },
          { label: t.play.cancel, icon: 'close', run: () => onLeave(undefined) },
        ]}
      />
    </StudyBoard>
  );
}
