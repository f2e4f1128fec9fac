// Renders the lessons at build time, for readers without scripts and for search engines.

import { render } from 'preact-render-to-string';
import { makePoint } from '../../notation/pos.ts';
import { LANGUAGES, type Language } from '../../protocol/languages.ts';
import { type Guide, type Lesson as Name, PAGES, pathOfLesson } from '../../protocol/pages.ts';
import { Diagram } from '../board/Diagram.tsx';
import { viewAfter } from '../board/view.ts';
import { messages as en } from '../messages/en.ts';
import { messages as fr } from '../messages/fr.ts';
import { messages as ht } from '../messages/ht.ts';
import { defaultTheme, LANGUAGE_NAMES } from '../messages/names.ts';
import { StaticFigure } from './Figure.tsx';
import { Lesson } from './Lesson.tsx';
import { exerciseOf, parseLessons } from './lessons.ts';

/** `shell` is the app's own HTML, and `json` the lessons' text in that language. */
export function prerender(shell: string, name: Name, language: Language, json: string): string {
  const theme = defaultTheme(language);
  const lessons = parseLessons(json, theme === 'stones' ? { en, fr, ht }[language].stones : { x: 'X', o: 'O' });
  const { title, lead } = lessons.pages[name];
  const addressIn = (other: Language) => `${pathOfLesson(name)}?lang=${other}`;

  const exercise = (guide: Guide) => {
    const { position, answers } = exerciseOf(guide);
    return (
      <figure class="figures">
        <Diagram {...viewAfter(position, [])} coordinates label={lessons.pages[guide].task} />
        <details>
          <summary>{lessons.labels.answer}</summary>
          {answers.map((point) => makePoint(point, position.size)).join(', ')}
        </details>
      </figure>
    );
  };
  const head = (
    <>
      <title>{title} · Senk</title>
      <meta name="description" content={lead} />
      {LANGUAGES.map((other) => (
        <link key={other} rel="alternate" hreflang={other} href={addressIn(other)} />
      ))}
    </>
  );
  const body = (
    <>
      <header class="header">
        <a class="brand" href={PAGES.home}>
          Senk
        </a>
        {LANGUAGES.filter((other) => other !== language).map((other) => (
          <a key={other} class="language-link" lang={other} href={addressIn(other)}>
            {LANGUAGE_NAMES[other]}
          </a>
        ))}
      </header>
      <main class="page guide">
        <h1>{title}</h1>
        <Lesson name={name} lessons={lessons} Figure={StaticFigure} exercise={exercise} query={`?lang=${language}`} />
      </main>
    </>
  );
  return shell
    .replace('<html lang="en">', `<html lang="${language}" data-theme="${theme}" data-scheme="light">`)
    .replace(/<meta name="description".*?>|<noscript>[\s\S]*<\/noscript>/g, '')
    .replace(/<title>.*<\/title>/, () => render(head))
    .replace('<div id="app">', (tag) => tag + render(body));
}
