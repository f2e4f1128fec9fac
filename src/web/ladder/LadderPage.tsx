import { useEffect, useRef } from 'preact/hooks';
import { useLocation } from 'preact-iso';
import { LEVELS, type Level, rungOf } from '../../engine/levels.ts';
import { pointsAt } from '../../online/points.ts';
import { SIDES } from '../../rules/board.ts';
import { isDefaultRules, type Ruleset } from '../../rules/ruleset.ts';
import { Mark } from '../board/Mark.tsx';
import { sideName } from '../board/theme.ts';
import { messages } from '../messages/language.ts';
import { titleOf } from '../messages/levels.ts';
import { describeRules } from '../play/status.ts';
import { Icon } from '../ui/Icon.tsx';
import { Page } from '../ui/Page.tsx';
import { CHARACTERS } from './characters.ts';
import { Face } from './Face.tsx';
import { hasBeaten, nextOpponent, pathToPlay, rulesIn } from './record.ts';

function Rung({ level, isNext, rules }: { level: Level; isNext: boolean; rules: Ruleset }) {
  const t = messages();
  const { name } = CHARACTERS[level];
  const facts = [titleOf(level), pointsAt(level) > 0 && isDefaultRules(rules) && `+${t.points(pointsAt(level))}`];
  return (
    <li class="card" aria-current={isNext && 'step'}>
      <a class="opponent" href={pathToPlay(level, undefined, rules)}>
        <Face level={level} />
        <span>
          {isNext && <strong>{t.ladder.tryNext} </strong>}
          <b>
            {rungOf(level)}. {name}
          </b>{' '}
          <em>{facts.filter(Boolean).join(' · ')}</em> <small>{t.ladder.about[level]}</small>
        </span>
      </a>
      {(isDefaultRules(rules) ? SIDES : []).map((side) => {
        const isBeaten = hasBeaten(level, side);
        const label = (isBeaten ? t.ladder.beaten : t.ladder.play)(name, sideName(side));
        return (
          <a
            key={side}
            class={isBeaten ? 'side beaten' : 'side'}
            href={pathToPlay(level, side)}
            aria-label={label}
            title={label}
          >
            <Mark side={side} />
            {isBeaten && <Icon name="check" />}
          </a>
        );
      })}
    </li>
  );
}

export function LadderPage() {
  const t = messages().ladder;
  const next = nextOpponent();
  const rules = rulesIn(useLocation().query);
  const list = useRef<HTMLOListElement>(null);
  useEffect(() => list.current?.children[rungOf(next) - 1]?.scrollIntoView({ block: 'nearest' }), []);
  return (
    <Page title={t.title} class="ladder">
      <p class="muted">
        {isDefaultRules(rules) ? t.lead : `${describeRules(rules).join(' · ')}. ${messages().rules.noPoints}`}
      </p>
      <ol ref={list}>
        {LEVELS.map((level) => (
          <Rung key={level} level={level} isNext={level === next} rules={rules} />
        ))}
      </ol>
    </Page>
  );
}
