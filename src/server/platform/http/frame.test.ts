import fc from 'fast-check';
import { expect, test } from 'vitest';
import { Sender } from 'ws';
import { frameOf } from './frame.ts';

test('a frame is byte for byte what the library would send', () => {
  const examples = [125, 126, 127, 65_535].map((length) => ['x'.repeat(length)]);
  fc.assert(
    fc.property(fc.string({ unit: 'grapheme', maxLength: 200, size: 'max' }), (text) => {
      const library = Sender.frame(Buffer.from(text), { fin: true, opcode: 1, mask: false });
      expect(frameOf(text).equals(Buffer.concat(library))).toBe(true);
    }),
    { examples },
  );
});
