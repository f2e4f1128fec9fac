import './home.css';
import { pointsIn } from '../../notation/pos.ts';
import { PAGES } from '../../protocol/pages.ts';
import type { Game } from '../../rules/game.ts';
import { positionAfter } from '../../rules/position.ts';
import { CodeReminder } from '../account/RecoveryCode.tsx';
import { Diagram } from '../board/Diagram.tsx';
import { viewAfter } from '../board/view.ts';
import { computerGame } from '../computer/state.ts';
import { friendGame } from '../friend/state.ts';
import { EvictionWarning } from '../history/EvictionWarning.tsx';
import { messages } from '../messages/language.ts';
import { applyUpdate, hasUpdate } from '../offline/register.ts';
import { Standing } from '../points/Standing.tsx';
import { LanguagePicker } from '../settings/LanguagePicker.tsx';
import { archive } from '../storage/archive.ts';
import { Icon } from '../ui/Icon.tsx';
import { Page } from '../ui/Page.tsx';

const COVER = viewAfter(positionAfter([], 9), pointsIn('d4d5e5c3e4c4c5e3d3f5f6b4g7h8e6e7f4g4d6f3c6b6g6', 9));

const MODES = {
  computer: { icon: 'computer', class: 'button primary mode' },
  friend: { icon: 'friends', class: 'button mode' },
} as const;

const TILES = [
  ['learn', 'book'],
  ['puzzles', 'target'],
  ['analysis', 'search'],
  ['history', 'history'],
] as const;

function ModeLink({ to, game }: { to: keyof typeof MODES; game: Game }) {
  const t = messages().home;
  const isUnfinished = game.moves.length > 0 && !game.outcome;
  return (
    <a class={MODES[to].class} href={PAGES[to]}>
      <Icon name={MODES[to].icon} />
      <span>
        {t[to]} <small>{isUnfinished ? t.resume(game.moves.length + 1) : t[`${to}Hint`]}</small>
      </span>
    </a>
  );
}

export function HomePage() {
  const t = messages();
  return (
    <Page title={t.home.title} class="home">
      <p class="tagline">{t.home.tagline}</p>
      <div class="cover">
        <Diagram {...COVER} />
      </div>
      <div class="menu">
        <ModeLink to="computer" game={computerGame.value.game} />
        <ModeLink to="friend" game={friendGame.value.game} />
        <a class="button mode" href={PAGES.online}>
          <Icon name="globe" />
          <span>
            {t.online.title} <small>{t.online.hint}</small>
          </span>
        </a>
        <div class="tiles">
          {TILES.map(([page, icon]) => (
            <a key={page} class="button" href={PAGES[page]}>
              <Icon name={icon} />
              {t[page].title}
            </a>
          ))}
        </div>
        {hasUpdate.value && (
          <button type="button" class="button" onClick={applyUpdate}>
            <Icon name="again" />
            {t.home.update}
          </button>
        )}
        <CodeReminder />
        <Standing />
        <LanguagePicker />
        {archive.value.length > 0 && <EvictionWarning />}
      </div>
    </Page>
  );
}
