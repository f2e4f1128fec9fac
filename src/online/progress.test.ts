import fc from 'fast-check';
import { expect, test } from 'vitest';
import { mergeEntries } from './progress.ts';

const entries = fc.dictionary(
  fc.constantFrom('a.1', 'a.2', 'b.1'),
  fc.record({ version: fc.nat(3), data: fc.constantFrom('', 'p', 'q') }),
);

test('merging gives the same in any order, any grouping, and any number of times', () => {
  fc.assert(
    fc.property(entries, entries, entries, (a, b, c) => {
      expect(mergeEntries(a, b)).toEqual(mergeEntries(b, a));
      expect(mergeEntries(mergeEntries(a, b), c)).toEqual(mergeEntries(a, mergeEntries(b, c)));
      expect(mergeEntries(mergeEntries(a, b), b)).toEqual(mergeEntries(a, b));
    }),
  );
});

test('merging loses no key and lowers no version', () => {
  fc.assert(
    fc.property(entries, entries, (a, b) => {
      const merged = mergeEntries(a, b);
      for (const [key, { version }] of [...Object.entries(a), ...Object.entries(b)])
        expect(merged[key].version).toBeGreaterThanOrEqual(version);
    }),
  );
});
