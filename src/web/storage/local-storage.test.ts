import { expect, test } from 'vitest';
import { valuesToCopy } from './local-storage.ts';

const LOCAL = { 'senk.computer': 'old', 'senk.game.1': 'won', 'senk.damaged.senk.friend': '{', other: 'not ours' };

/** The database after a start of the app. */
const started = (local, stored = new Map()) => new Map([...stored, ...valuesToCopy(local, stored)]);

test('all of ours is copied at the first start, and nothing at the second', () => {
  const stored = started(LOCAL);
  expect([...stored.keys()]).toEqual(['senk.computer', 'senk.game.1', 'senk.damaged.senk.friend', 'senk.copied']);
  expect(valuesToCopy(LOCAL, stored).size).toBe(0);
  expect(valuesToCopy({ other: '' }, new Map()).size).toBe(0);
});

test('what has been played since is kept, unless a page of the earlier version has changed it again', () => {
  const stored = started(LOCAL).set('senk.computer', 'new');
  expect(started({ ...LOCAL, 'senk.game.2': 'lost' }, stored).get('senk.computer')).toBe('new');
  expect(started({ ...LOCAL, 'senk.game.2': 'lost' }, stored).get('senk.game.2')).toBe('lost');
  expect(started({ ...LOCAL, 'senk.computer': 'newest' }, stored).get('senk.computer')).toBe('newest');
});

test('a damaged record of the copies brings no old value back', () => {
  const stored = started(LOCAL).set('senk.computer', 'new').set('senk.copied', '{"ver');
  expect(started(LOCAL, started(LOCAL, stored)).get('senk.computer')).toBe('new');
});
