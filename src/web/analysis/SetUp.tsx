import { useState } from 'preact/hooks';
import { SIDES, type Side } from '../../rules/board.ts';
import { fivesOn, type Position, positionAfter } from '../../rules/position.ts';
import { Mark } from '../board/Mark.tsx';
import { sideName } from '../board/theme.ts';
import { words } from '../messages/language.ts';
import { Actions } from '../play/Actions.tsx';
import { Desk } from '../study/StudyBoard.tsx';
import { Choice } from '../ui/RadioGroup.tsx';
import { edited } from './state.ts';

const labelled = (side: Side, text: string) => ({
  value: side,
  label: (
    <>
      <Mark side={side} /> {text}
    </>
  ),
});

/** Any marks, with either side to move. `onLeave` gets nothing if the player thinks better of it, or changes nothing. */
export function SetUp({ from, onLeave }: { from: Position; onLeave(position: Position | undefined): void }) {
  const t = words();
  const [position, setPosition] = useState(from);
  const [tool, setTool] = useState<Side | 'erase'>('x');
  const [cleared, setCleared] = useState<Position | undefined>(undefined);
  const isChanged = `${position.turn}${position.marks}` !== `${from.turn}${from.marks}`;
  const canUndo = cleared && !position.marks.some(Boolean);
  const clearOrUndo = () => {
    setCleared(canUndo ? undefined : position);
    setPosition(canUndo ? cleared : positionAfter([], position.size));
  };
  return (
    <Desk
      picture={{ ...position, last: undefined, winning: fivesOn(position) }}
      turn={undefined}
      onChoose={(point) => setPosition(edited(position, point, tool))}
      headline={t.analysis.setUp}
      detail={t.analysis.setUpHint}
    >
      <Choice<Side | 'erase'>
        label={t.analysis.tool}
        value={tool}
        options={[
          ...SIDES.map((side) => labelled(side, t.analysis.add(sideName(side)))),
          { value: 'erase', label: t.analysis.erase },
        ]}
        onChoose={setTool}
      />
      <Choice
        label={t.analysis.mover}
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
          { label: canUndo ? t.analysis.undo : t.analysis.clear, icon: canUndo ? 'undo' : 'plus', run: clearOrUndo },
          { label: t.play.cancel, icon: 'close', run: () => onLeave(undefined) },
        ]}
      />
    </Desk>
  );
}
