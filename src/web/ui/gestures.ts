// One gesture does one thing, on every page. The second half of a double tap and the repeats of a held key would
// otherwise press whatever the first has put under the finger, or given the focus.

/** From lifting the finger to putting it down again. Android counts 300 ms as a double tap. */
const DOUBLE_TAP_MS = 350;
/** How far a second tap may land from the first, in pixels: less than a crossing, unless the page has changed. */
const DRIFT = { samePage: 14, changedPage: 48 };

const CONTROL = 'a, button, label, summary, select, [role=gridcell]';
const TEXT_FIELD = 'textarea, input:not([type=radio]):not([type=checkbox])';
/** Meant to be pressed again and again: a step through the moves, or a mark that waits for its second tap. */
const REPEATS = '[data-repeats], .preview';

const controlAt = ({ target }: Event) => (target instanceof Element ? target.closest(CONTROL) : null);

function suppress(event: Event): void {
  event.preventDefault();
  event.stopImmediatePropagation();
}

function ignoreSecondTaps(): void {
  let first: { control: Element; x: number; y: number; at: number } | undefined;
  let isSecond = false;
  const isSecondTap = (event: PointerEvent) => {
    if (!first || event.timeStamp - first.at > DOUBLE_TAP_MS) return false;
    const control = controlAt(event);
    // A double tap in a text field selects a word.
    if (control === first.control) return !control.matches(REPEATS) && !(event.target as Element).matches(TEXT_FIELD);
    const drift = first.control.isConnected ? DRIFT.samePage : DRIFT.changedPage;
    return Math.hypot(event.clientX - first.x, event.clientY - first.y) < drift;
  };
  let down: PointerEvent | undefined;
  const onPointerDown = (event: PointerEvent) => {
    down = event;
    isSecond = isSecondTap(event);
  };
  // Only a click that follows a pointer counts, and not one from a key, a label or a screen reader.
  const onClick = (event: MouseEvent) => {
    const control = controlAt(event);
    if (down && isSecond) suppress(event);
    else if (down) first = control ? { control, x: down.clientX, y: down.clientY, at: event.timeStamp } : undefined;
    down = undefined;
  };
  const reset = () => {
    down = undefined;
  };
  addEventListener('pointerdown', onPointerDown, true);
  addEventListener('pointercancel', reset, true);
  addEventListener('keydown', reset, true);
  // This is what moves the focus, and opens a list or the phone's keyboard.
  addEventListener('mousedown', (event) => down && isSecond && suppress(event), true);
  addEventListener('click', onClick, true);
}

let lastPress: { target: Element; at: number } | undefined;

function onKeyDown(event: KeyboardEvent): void {
  const { key, repeat, target } = event;
  const first = lastPress;
  lastPress = undefined;
  if (key === 'Escape' && !repeat) {
    // The page's question comes after the header's notice, and goes first.
    [...document.querySelectorAll<HTMLElement>('[data-dismisses]')].pop()?.click();
  }
  if (!(target instanceof Element) || target.matches('textarea, [data-repeats]')) return;
  if (key !== 'Enter' && !(key === ' ' && controlAt(event) && !target.matches(TEXT_FIELD))) return;
  const isSecond =
    first && event.timeStamp - first.at < DOUBLE_TAP_MS && (first.target === target || !first.target.isConnected);
  if (repeat || isSecond) suppress(event);
  lastPress = isSecond ? first : { target, at: event.timeStamp };
}

/** When the focused element is removed, the focus moves to the first button of the nearest group that is left. */
function keepFocus(root: Element): void {
  let focused: EventTarget[] = [];
  addEventListener('focusin', (event) => {
    focused = event.composedPath();
  });
  new MutationObserver(() => {
    const [element, ...groups] = focused as Element[];
    if (!element || element.isConnected || document.activeElement !== document.body) return;
    const near = groups
      .slice(
        0,
        Math.max(
          0,
          groups.findIndex(({ tagName }) => tagName === 'MAIN'),
        ),
      )
      .map((group) => group.isConnected && group.querySelector<HTMLElement>('button:not([tabindex="-1"]), a'))
      .find(Boolean);
    for (const next of [near, root.querySelector('h1')]) {
      // A hidden button takes no focus.
      if (next && document.activeElement === document.body) next.focus({ preventScroll: true });
    }
  }).observe(root, { childList: true, subtree: true });
}

export function guardGestures(root: Element): void {
  ignoreSecondTaps();
  addEventListener('keydown', onKeyDown, true);
  keepFocus(root);
}
