import { THEMES } from '../../notation/puzzle.ts';
import type { Homework } from '../../protocol/classes.ts';
import { GUIDES, PAGES, pathTo } from '../../protocol/pages.ts';
import { useMutation } from '../api/hooks.ts';
import { schoolMessages } from '../messages/school.ts';
import { isGuideFinished } from '../progress/guides.ts';
import { ErrorMessage } from '../ui/ErrorMessage.tsx';
import { Icon } from '../ui/Icon.tsx';

function describe(homework: Homework): string {
  const { classes: t, puzzles } = schoolMessages();
  return 'guide' in homework ? t.guides[homework.guide] : `${puzzles.title} · ${puzzles.themes[homework.theme]}`;
}

/** For a pupil. */
export function HomeworkLink({ homework }: { homework: Homework }) {
  const t = schoolMessages().classes;
  const isDone = 'guide' in homework && isGuideFinished(homework.guide);
  return (
    <a
      class="button"
      href={'guide' in homework ? pathTo('guide', homework.guide) : `${PAGES.puzzles}?theme=${homework.theme}`}
    >
      <Icon name={isDone ? 'check' : 'book'} />
      {isDone ? t.done : t.homework} · {describe(homework)}
    </a>
  );
}

export function HomeworkPicker({
  homework,
  onChoose,
}: {
  homework: Homework | null;
  onChoose(homework: Homework | null): Promise<unknown>;
}) {
  const t = schoolMessages().classes;
  const mutation = useMutation();
  const choices: (Homework | null)[] = [
    null,
    ...GUIDES.map((guide) => ({ guide })),
    ...THEMES.map((theme) => ({ theme })),
  ];
  return (
    <label class="form-field">
      {t.homework}
      <select
        value={JSON.stringify(homework)}
        onChange={({ currentTarget: { value } }) => mutation.run(() => onChoose(JSON.parse(value)))}
      >
        {choices.map((choice) => (
          <option key={JSON.stringify(choice)} value={JSON.stringify(choice)}>
            {choice ? describe(choice) : t.noHomework}
          </option>
        ))}
      </select>
      <ErrorMessage failure={mutation.failure} />
    </label>
  );
}
