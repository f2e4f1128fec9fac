import { useEffect, useLayoutEffect, useRef } from 'preact/hooks';
import { makePoint } from '../../notation/pos.ts';
import { type Side, sideAt } from '../../rules/board.ts';
import type { Game } from '../../rules/game.ts';
import { Mark } from '../board/Mark.tsx';
import { messages } from '../messages/language.ts';
import { Icon } from '../ui/Icon.tsx';

interface Props {
  game: Pick<Game, 'moves' | 'size'>;
  /** Who made the first move. */
  firstSide?: Side;
  /** How many moves the board shows. */
  ply: number;
  onView(ply: number): void;
}

export function MoveList({ game: { moves, size }, firstSide = 'x', ply, onView }: Props) {
  const t = messages().play;
  const list = useRef<HTMLOListElement>(null);
  const view = (target: number) => target >= 0 && target <= moves.length && onView(target);

  // Only the list scrolls: `scrollIntoView` could move the page, and the board with it.
  useEffect(() => {
    const box = list.current;
    const item = box?.children[Math.max(0, ply - 1)] as HTMLElement | undefined;
    if (!box || !item) return;
    const reveal = () => {
      // A strip shows a whole number of entries, so this cuts none in half.
      box.scrollLeft = item.offsetLeft - item.offsetWidth;
      box.scrollTop = item.offsetTop - (box.clientHeight - item.offsetHeight) / 2;
    };
    reveal();
    // The list shrinks when a review's cards arrive.
    const observer = new ResizeObserver(reveal);
    observer.observe(box);
    return () => observer.disconnect();
  }, [ply]);

  useLayoutEffect(() => {
    const onKeyDown = (event: KeyboardEvent) => {
      const isTyping = event.target instanceof Element && event.target.matches('input, textarea, select');
      if (event.defaultPrevented || event.altKey || event.metaKey || isTyping) return;
      if (event.key === 'ArrowLeft') view(ply - 1);
      if (event.key === 'ArrowRight') view(ply + 1);
    };
    addEventListener('keydown', onKeyDown);
    return () => removeEventListener('keydown', onKeyDown);
  });

  const step = (name: 'first' | 'previous' | 'next' | 'last', target: number) => (
    <button
      type="button"
      class={`icon-button ${name}`}
      aria-label={t[name]}
      title={t[name]}
      data-repeats
      aria-disabled={target === ply || target < 0 || target > moves.length}
      onClick={() => view(target)}
    >
      <Icon name={name} />
    </button>
  );

  return (
    <section class="moves" aria-label={t.moves}>
      {step('first', 0)}
      {step('previous', ply - 1)}
      {moves.length === 0 ? (
        <small>{t.noMoves}</small>
      ) : (
        <ol ref={list}>
          {moves.map((point, index) => (
            <li key={point}>
              <button
                type="button"
                aria-current={index + 1 === ply}
                tabIndex={index + 1 === Math.max(ply, 1) ? 0 : -1}
                onClick={() => view(index + 1)}
              >
                <small>{index + 1}.</small> <Mark side={sideAt(firstSide === 'x' ? index : index + 1)} />{' '}
                {makePoint(point, size)}
              </button>
            </li>
          ))}
        </ol>
      )}
      {step('next', ply + 1)}
      {step('last', moves.length)}
    </section>
  );
}
