// The body of a page under /learn. It reads no state, so that the build can prerender it.

import './learn.css';
import { type ComponentChildren, Fragment } from 'preact';
import {
  GUIDES,
  type Guide,
  LESSONS,
  type Lesson as Name,
  PAGES,
  pathOfLesson,
  REFERENCES,
} from '../../protocol/pages.ts';
import { Icon } from '../ui/Icon.tsx';
import { DIAGRAMS, type DiagramName, EXERCISES } from './diagrams.ts';
import type { StaticFigure } from './Figure.tsx';
import type { Lessons } from './lessons.ts';

interface Props {
  name: Name;
  lessons: Lessons;
  Figure: typeof StaticFigure;
  exercise(guide: Guide): ComponentChildren;
  /** Added to every link between lessons. */
  query?: string;
  /** The guides that get a tick, and what a screen reader says for it. */
  finished?: readonly Guide[];
  finishedLabel?: string;
}

function Contents({ lessons: { pages, labels }, query = '', finished, finishedLabel }: Props) {
  return (
    <>
      <ol class="card contents">
        {GUIDES.map((guide, index) => (
          <li key={guide}>
            <a href={pathOfLesson(guide) + query}>
              {finished?.includes(guide) ? (
                <strong class="finished" role="img" aria-label={finishedLabel}>
                  <Icon name="check" />
                </strong>
              ) : (
                <strong aria-hidden="true">{index + 1}</strong>
              )}
              <span>
                <b>{pages[guide].title}</b> <small>{pages[guide].lead}</small>
              </span>
            </a>
          </li>
        ))}
      </ol>
      <div class="links">
        {REFERENCES.map((reference) => (
          <a key={reference} class="button" href={pathOfLesson(reference) + query}>
            {pages[reference].title}
          </a>
        ))}
        <a class="button" href={PAGES.fairPlay}>
          {labels.fairPlay}
        </a>
      </div>
    </>
  );
}

export function Lesson(props: Props) {
  const { name, lessons, Figure, exercise, query = '' } = props;
  const { pages, labels } = lessons;
  const guide = GUIDES.find((known) => known === name);
  const next = LESSONS[LESSONS.indexOf(name) + 1];
  const lead = <p class="lead">{pages[name].lead}</p>;
  if (name === 'index') {
    return (
      <>
        {lead}
        <Contents {...props} />
      </>
    );
  }
  return (
    <>
      {lead}
      {pages[name].sections.map(({ title, text, diagrams }) => (
        <Fragment key={title}>
          <h2>{title}</h2>
          {text.map((paragraph) => (
            <p key={paragraph}>{paragraph}</p>
          ))}
          {diagrams && (
            <div class="figures">
              {Object.entries(diagrams).map(([diagram, captions]) => (
                <Figure key={diagram} diagram={DIAGRAMS[diagram as DiagramName]} captions={captions} labels={labels} />
              ))}
            </div>
          )}
        </Fragment>
      ))}
      {guide && (
        <>
          <h2>{labels.try}</h2>
          <p>{pages[guide].task}</p>
          {exercise(guide)}
        </>
      )}
      <nav class="links" aria-label={pages.index.title}>
        <a class="button primary" href={next ? pathOfLesson(next) + query : PAGES.computer}>
          {next ? `${labels.next} ${pages[next].title}` : labels.play}
        </a>
        {guide && (
          <a class="button" href={`${PAGES.puzzles}?theme=${EXERCISES[guide].theme}`}>
            <Icon name="target" />
            {labels.practise}
          </a>
        )}
        <a class="button" href={PAGES.learn + query}>
          <Icon name="book" />
          {pages.index.title}
        </a>
      </nav>
    </>
  );
}
