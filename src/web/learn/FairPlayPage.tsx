import './learn.css';
import { Fragment } from 'preact';
import { sideName } from '../board/theme.ts';
import { messages } from '../messages/language.ts';
import { Page } from '../ui/Page.tsx';

export function FairPlayPage() {
  const t = messages().fairPlay;
  return (
    <Page title={t.title} class="guide">
      <p class="lead">{t.lead}</p>
      {Object.values(t.topics).map(({ title, text }) => (
        <Fragment key={title}>
          <h2>{title}</h2>
          <p>{typeof text === 'string' ? text : text(sideName('x'))}</p>
        </Fragment>
      ))}
    </Page>
  );
}
