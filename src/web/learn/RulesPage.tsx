import './learn.css';
import { PAGES } from '../../protocol/pages.ts';
import { Diagram } from '../board/Board.tsx';
import { pictureOf } from '../board/picture.ts';
import { words } from '../messages/language.ts';
import { sideName } from '../settings/appearance.ts';
import { Page } from '../shell/Page.tsx';
import { DIAGRAM_SIZE, DIAGRAMS } from './diagrams.ts';

function Figure({ name }: { name: keyof typeof DIAGRAMS }) {
  const t = words();
  const { winner, pos } = DIAGRAMS[name];
  return (
    <figure>
      <Diagram {...pictureOf(pos, DIAGRAM_SIZE)} label={t.status.five(sideName(winner))} />
      <figcaption>{t.rules[name](sideName(winner))}</figcaption>
    </figure>
  );
}

export function RulesPage() {
  const t = words().rules;
  return (
    <Page title={t.title} class="guide">
      <p class="lead">{t.goal}</p>
      <h2>{t.playing}</h2>
      <ul>
        <li>{t.board}</li>
        <li>{t.turns(sideName('x'), sideName('o'))}</li>
        <li>{t.stay}</li>
        <li>{t.free(sideName('x'))}</li>
        <li>{t.dot}</li>
      </ul>
      <h2>{t.winning}</h2>
      <div class="figures">
        <Figure name="straight" />
        <Figure name="diagonal" />
        <Figure name="six" />
      </div>
      <h2>{t.ending}</h2>
      <ul>
        <li>{t.draw}</li>
        <li>{t.loss}</li>
      </ul>
      <h2>{t.keyboard}</h2>
      <p>{t.keys}</p>
      <a class="button primary" href={PAGES.computer}>
        {words().home.computer}
      </a>
    </Page>
  );
}
