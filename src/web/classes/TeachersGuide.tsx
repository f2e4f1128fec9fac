import { PAGES } from '../../protocol/pages.ts';
import { schoolMessages } from '../messages/school.ts';
import { Page } from '../ui/Page.tsx';

export function TeachersGuide() {
  const { teachers: t, classes, tournaments } = schoolMessages();
  return (
    <Page title={t.title} class="school">
      <p>{t.lead}</p>
      <ol class="steps">
        {t.steps.map(({ title, text }) => (
          <li key={title}>
            <h2>{title}</h2>
            <p>{text}</p>
          </li>
        ))}
      </ol>
      <div class="pair screen-only">
        <a class="button primary" href={PAGES.classes}>
          {classes.make}
        </a>
        <button type="button" class="button" onClick={() => print()}>
          {tournaments.print}
        </button>
      </div>
    </Page>
  );
}
