import './home.css';
import type { ComponentChildren } from 'preact';
import { LEVELS } from '../../engine/levels.ts';
import { pointsIn } from '../../notation/pos.ts';
import { PAGES } from '../../protocol/pages.ts';
import type { Game } from '../../rules/game.ts';
import { positionAfter } from '../../rules/position.ts';
import { CodeReminder } from '../account/CodeReminder.tsx';
import { Diagram } from '../board/Diagram.tsx';
import { viewAfter } from '../board/view.ts';
import { computerGame } from '../computer/state.ts';
import { friendGame } from '../friend/state.ts';
import { EvictionWarning } from '../history/EvictionWarning.tsx';
import { messages } from '../messages/language.ts';
import { applyUpdate, hasUpdate } from '../offline/register.ts';
import { LanguagePicker } from '../settings/LanguagePicker.tsx';
import { archive } from '../storage/archive.ts';
import { Icon } from '../ui/Icon.tsx';
import { Page } from '../ui/Page.tsx';
import { Identity } from './Identity.tsx';
import { Today } from './Today.tsx';

const COVER = viewAfter(positionAfter([], 9), pointsIn('d4d5e5c3e4c4c5e3d3f5f6b4g7h8e6e7f4g4d6f3c6b6g6', 9));

const TILES = [
  ['ladder', 'ladder'],
  ['learn', 'book'],
  ['puzzles', 'target'],
  ['analysis', 'search'],
  ['history', 'history'],
] as const;

/** The number of the next move, if the game is unfinished. */
const nextMove = ({ moves, outcome }: Game) => (moves.length > 0 && !outcome ? moves.length + 1 : undefined);

/** The `children` are what is waiting for the player online. */
export function HomePage({ children }: { children: ComponentChildren }) {
  const t = messages();
  const [computerMove, friendMove] = [nextMove(computerGame.value.game), nextMove(friendGame.value.game)];
  return (
    <Page title={t.home.title} class="home">
      <p class="tagline">{t.home.tagline}</p>
      <div class="cover">
        <Diagram {...COVER} />
      </div>
      <div class="menu">
        {children}
        <a class="button primary mode" href={PAGES.computer}>
          <Icon name="computer" />
          <span>
            {t.home.computer}{' '}
            <small>{computerMove ? t.home.resume(computerMove) : t.home.computerHint(LEVELS.length)}</small>
          </span>
        </a>
        <div class="ways">
          <a class={friendMove ? 'button unfinished' : 'button'} href={PAGES.friend}>
            <Icon name="friends" />
            {t.home.friend} <small>{friendMove ? t.home.resumeShort(friendMove) : t.home.friendHint}</small>
          </a>
          {!IS_SINGLE_FILE && (
            <>
              <a class="button" href={PAGES.invite}>
                <Icon name="link" />
                {t.challenge.invite} <small>{t.challenge.inviteHint}</small>
              </a>
              <a class="button" href={PAGES.online}>
                <Icon name="globe" />
                {t.online.title} <small>{t.online.hint}</small>
              </a>
            </>
          )}
        </div>
        <Today />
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
        {!IS_SINGLE_FILE && <Identity />}
        <CodeReminder />
        <LanguagePicker />
        {!IS_SINGLE_FILE && archive.value.length > 0 && <EvictionWarning />}
      </div>
    </Page>
  );
}
