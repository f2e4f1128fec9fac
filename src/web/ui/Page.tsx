import type { ComponentChildren } from 'preact';
import { useEffect, useRef } from 'preact/hooks';
import { PAGES } from '../../protocol/pages.ts';
import { messages } from '../messages/language.ts';
import { pageTitle } from './title.ts';

let isFirstPage = true;

interface Props {
  title: string;
  /** For pages that the board fills. A screen reader still gets the title. */
  hideTitle?: boolean;
  class?: string;
  children: ComponentChildren;
}

export function Page({ title, hideTitle, class: name = '', children }: Props) {
  const heading = useRef<HTMLHeadingElement>(null);
  useEffect(() => {
    pageTitle.value = title;
  }, [title]);
  // No page loads when a link is followed, so moving the focus is what tells a screen reader.
  useEffect(() => {
    if (!isFirstPage) heading.current?.focus({ preventScroll: true });
    isFirstPage = false;
  }, []);
  return (
    <main class={`page ${name}`}>
      <h1 ref={heading} tabIndex={-1} class={hideTitle ? 'visually-hidden' : ''}>
        {title}
      </h1>
      {children}
    </main>
  );
}

export function NotFound({ title = messages().app.notFound }: { title?: string }) {
  return (
    <Page title={title} class="missing">
      <a class="button primary" href={PAGES.home}>
        {messages().app.backHome}
      </a>
    </Page>
  );
}
