import { expect, test } from 'vitest';
import { describeUrl } from './postgres.ts';

test.each(['pass/word', '/word', '12/word', 'pass#word', '12#word', '12?word'])(
  'a URL whose password is %s is refused, and shows none of it',
  (password) => {
    expect(() => describeUrl(`postgres://senk:${password}@db.example/site`)).toThrow(
      /^the database URL cannot be read; in its password, write \/ as %2F, \? as %3F and # as %23$/,
    );
  },
);

test.each([
  'postgres://senk:pass%2Fword@db.example/site',
  'postgres://senk:pass@word@db.example:5432/site',
  'postgresql://db.example:5432/site?user=senk@school&password=word',
])('%s is described without its password', (url) => {
  expect(describeUrl(url)).toBe('PostgreSQL at db.example:5432/site');
});
