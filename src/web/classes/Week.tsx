import { useEffect, useState } from 'preact/hooks';
import type { Mistake } from '../../online/mistakes.ts';
import type { Homework, PupilWeek } from '../../protocol/classes.ts';
import { type Guide, pathTo } from '../../protocol/pages.ts';
import { schoolMessages } from '../messages/school.ts';
import { puzzleFile } from '../puzzles/state.ts';
import { Action } from '../tournaments/widgets.tsx';

const GUIDE_FOR: Record<Mistake, Guide> = {
  'missed-five': 'looking',
  'unblocked-four': 'fours',
  'missed-open-four': 'open-three',
  'diagonal-three': 'looking',
  'straight-three': 'open-three',
  'double-threat': 'double-threats',
};
const FIGURES = ['games', 'rung', 'puzzles', 'guides'] as const;

interface Props {
  homework: Homework | null;
  send(command: string, body: object): Promise<unknown>;
  reset(playerIds: readonly string[]): Promise<unknown>;
}

function describeHomework({ hasFinishedGuide, solvedIds }: PupilWeek, homework: Homework | null): string {
  const t = schoolMessages().classes;
  if (!homework) return '';
  if ('guide' in homework) return hasFinishedGuide ? t.done : t.notDone;
  const puzzles = puzzleFile.state.value.value;
  return puzzles
    ? t.solved(puzzles.filter(({ id, themes }) => themes.includes(homework.theme) && solvedIds.includes(id)).length)
    : '';
}

function Pupil({ pupil, homework, send, reset }: Props & { pupil: PupilWeek }) {
  const t = schoolMessages().classes;
  const [isUnlocked, setUnlocked] = useState(false);
  const { playerId, realName, name, isMade, isSignedIn, mistakes } = pupil;
  const notes = [name, !isMade && t.ownAccount, !isSignedIn && t.notSignedIn];
  const figures = [
    ...FIGURES.map((figure) => `${t.figures[figure]} ${pupil[figure]}`),
    describeHomework(pupil, homework),
  ];
  return (
    <details class="card pupil">
      <summary>
        <span dir="auto">{realName}</span> <small>{notes.filter(Boolean).join(' · ')}</small>
        <span class="figures">{figures.filter(Boolean).join(' · ')}</span>
        {mistakes[0] && <span class="habit">{t.mistakes[mistakes[0].kind]}</span>}
      </summary>
      <div class="stack">
        {mistakes.length > 0 && (
          <ul>
            {mistakes.map(({ kind, games }) => (
              <li key={kind}>
                {t.mistakes[kind]}, {t.inGames(games)}.{' '}
                <a href={pathTo('guide', GUIDE_FOR[kind])}>{t.guides[GUIDE_FOR[kind]]}</a>
              </li>
            ))}
          </ul>
        )}
        {isMade && (
          <>
            <Action warning={t.newCardCost} run={() => reset([playerId])}>
              {t.newCard}
            </Action>
            <Action run={() => send('unlock', { playerIds: [playerId] }).then(() => setUnlocked(true))}>
              {t.unlock}
            </Action>
            {isUnlocked && <p role="status">{t.unlocked}</p>}
          </>
        )}
        <Action warning={isMade ? t.removeMade : t.removeOwn} run={() => send('remove', { playerId })}>
          {t.remove}
        </Action>
      </div>
    </details>
  );
}

export function Week({ pupils, ...props }: Props & { pupils: readonly PupilWeek[] }) {
  const t = schoolMessages().classes;
  const hasTheme = props.homework !== null && 'theme' in props.homework;
  useEffect(() => void (hasTheme && puzzleFile.start()), [hasTheme]);
  const signedOut = pupils.filter(({ isMade, isSignedIn }) => isMade && !isSignedIn).map(({ playerId }) => playerId);
  return (
    <>
      <h2>{t.week}</h2>
      <p class="muted">{t.weekAbout}</p>
      {pupils.map((pupil) => (
        <Pupil key={pupil.playerId} pupil={pupil} {...props} />
      ))}
      {signedOut.length > 0 && (
        <Action warning={t.newCardsCost} run={() => props.reset(signedOut)}>
          {t.newCards(signedOut.length)}
        </Action>
      )}
    </>
  );
}
