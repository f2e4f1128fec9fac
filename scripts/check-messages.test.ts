import { readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { checkMessages } from './check-messages.ts';

test('a message that one language lacks fails the build, by name', () => {
  const readFile = (path) => {
    const text = readFileSync(path, 'utf8');
    return path.endsWith('messages/ht.ts') ? text.replace("rematch: 'Revanj',", '') : text;
  };
  expect(() => checkMessages({ readFile }, /messages\/ht\.ts$/)).toThrow(/ht\.ts.*'rematch' is missing/);
});
