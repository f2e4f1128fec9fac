import { button, cell, expect, play, press, status } from './fixtures.ts';

export const PASSWORD = 'a long secret';

export const post = async (page, path, data = {}) => (await page.request.post(`/api/${path}`, { data })).json();

/** Puts two pages into one game, the first as X. With `names` they are accounts, and otherwise guests. */
export async function startGame(a, b, terms = {}, names = []) {
  for (const [index, page] of [a, b].entries())
    await (names[index] ? post(page, 'signup', { name: names[index], password: PASSWORD }) : post(page, 'guest'));
  const { id } = await post(a, 'challenges', { rated: false, clock: null, side: 'x', ...terms });
  const { gameId } = await post(b, `challenges/${id}/accept`);
  await Promise.all([a, b].map((page) => page.goto(`/game/${gameId}`)));
}

/** Makes a slow game in which `x` moves first, and returns its path. Both pages need a session. Neither is opened. */
export async function startSlowGame(x, o, pos = '', terms = {}) {
  const { id } = await post(o, 'challenges', { rated: false, clock: null, daysPerMove: 3, ...terms });
  const { gameId } = await post(x, `challenges/${id}/accept`);
  for (const [ply, point] of (pos.match(/[a-z]\d+/g) ?? []).entries())
    await post(ply % 2 ? o : x, `games/${gameId}/moves`, { ply, point });
  return `/game/${gameId}`;
}

/** The two pages as [X, O], once both show the game. */
export async function bySide(...pages) {
  for (const page of pages) await expect(page.locator('.signal.up')).toBeVisible();
  return (await pages[0].locator('.seat').first().locator('.mark.x').count()) ? pages : pages.reverse();
}

/** Plays moves by turns, the first on the first page. */
export async function playBoth(first, second, pos) {
  for (const [index, point] of pos.match(/[a-z]\d+/g).entries()) {
    const [mover, other] = index % 2 === 0 ? [first, second] : [second, first];
    await expect(mover.locator('[data-turn]')).toBeVisible();
    await play(mover, point);
    await expect(cell(other, point).locator('.mark')).toBeVisible();
  }
}

export async function expectOnBoth(a, b, text) {
  for (const page of [a, b]) await expect(status(page)).toHaveText(text);
}

export async function submit(page, action, fields) {
  const form = page.locator('form', { has: button(page, action) });
  for (const [name, value] of Object.entries(fields)) await form.locator(`[name=${name}]`).fill(value);
  await press(page, action);
}
