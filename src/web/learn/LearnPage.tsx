import { useEffect, useMemo } from 'preact/hooks';
import { useRoute } from 'preact-iso';
import { GUIDES, LESSONS } from '../../protocol/pages.ts';
import { sideName } from '../board/theme.ts';
import { language, messages } from '../messages/language.ts';
import { finishGuide, isGuideFinished } from '../progress/guides.ts';
import { ExerciseBoard } from '../puzzles/ExerciseBoard.tsx';
import { lazyFile } from '../study/lazy-file.ts';
import { PendingPage } from '../study/PendingPage.tsx';
import { NotFound, Page } from '../ui/Page.tsx';
import { SteppedFigure } from './Figure.tsx';
import { Lesson } from './Lesson.tsx';
import { exerciseOf, parseLessons } from './lessons.ts';
import en from './text/en.json?url';
import fr from './text/fr.json?url';
import ht from './text/ht.json?url';

/** A captive portal may answer in place of the text, and must count as a failure. */
const checked = (json: string) => JSON.parse(json) && json;
const TEXTS = {
  en: lazyFile<string>(en, checked),
  fr: lazyFile<string>(fr, checked),
  ht: lazyFile<string>(ht, checked),
};

export const loadLessons = (): Promise<void> => TEXTS[language.value].load();

export function LearnPage() {
  const { name: wanted = 'index' } = useRoute().params;
  const name = LESSONS.find((known) => known === wanted);
  const text = TEXTS[language.value];
  useEffect(text.start, [text]);
  const { value, hasFailed = false } = text.state.value;
  const [x, o] = [sideName('x'), sideName('o')];
  const lessons = useMemo(() => value && parseLessons(value, { x, o }), [value, x]);
  if (!name) return <NotFound />;
  if (!lessons) return <PendingPage hasFailed={hasFailed} retry={text.start} />;
  return (
    <Page key={name} title={lessons.pages[name].title} class="guide">
      <Lesson
        name={name}
        lessons={lessons}
        Figure={SteppedFigure}
        finished={GUIDES.filter(isGuideFinished)}
        finishedLabel={messages().learn.finished}
        exercise={(guide) => (
          <ExerciseBoard
            exercise={exerciseOf(guide)}
            onResult={(result) => result === 'solved' && finishGuide(guide)}
          />
        )}
      />
    </Page>
  );
}
