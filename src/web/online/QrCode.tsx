import { useMemo } from 'preact/hooks';
import { encode } from 'uqr';
import { messages } from '../messages/language.ts';

export function QrCode({ text }: { text: string }) {
  const { data, size } = useMemo(() => encode(text, { border: 3 }), [text]);
  const squares = data.flatMap((row, y) => row.map((isDark, x) => (isDark ? `M${x} ${y}h1v1h-1z` : '')));
  return (
    <svg class="qr" viewBox={`0 0 ${size} ${size}`} role="img" aria-label={messages().challenge.qr}>
      <path d={squares.join('')} />
    </svg>
  );
}
