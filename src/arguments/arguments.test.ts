import { expect, test } from 'vitest';
import { readArguments, UsageError } from './arguments.ts';

const read = (args) => readArguments(args, ['to', 'sprt'], ['json']);

test.each([
  [['--to', 'sgf', 'a', '--json'], { to: 'sgf', json: true }, ['a']],
  [['--to=a=b'], { to: 'a=b' }, []],
  [['--to', 'pos', '--to', 'sgf'], { to: 'sgf' }, []],
  [['--sprt', '-5,0', '--to=-x'], { sprt: '-5,0', to: '-x' }, []],
  [['-', '--to', '-', ''], { to: '-' }, ['-', '']],
  [['--', '--to', '-1', '--'], {}, ['--to', '-1', '--']],
])('%j is read', (args, flags, positionals) => expect(read(args)).toEqual({ flags, positionals }));

test.each([
  [['--to'], '--to needs a value'],
  [['--to', ''], '--to needs a value'],
  [['--to='], '--to needs a value'],
  [['--to', '--json'], '--to needs a value'],
  [['--to', '--', 'a'], '--to needs a value'],
  [['--json=1'], '--json takes no value'],
  [['--json', '-1'], 'unknown option "-1"; the options are --to, --sprt, --json'],
  [['--colour=red'], 'unknown option "--colour"; the options are --to, --sprt, --json'],
  [['--a\nb'], 'unknown option "--a\\nb"; the options are --to, --sprt, --json'],
])('%j is refused: %s', (args, message) => expect(() => read(args)).toThrow(new UsageError(message)));
