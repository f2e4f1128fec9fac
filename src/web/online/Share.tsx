import { useMemo, useRef, useState } from 'preact/hooks';
import { encode } from 'uqr';
import { words } from '../messages/language.ts';

export function QrCode({ text }: { text: string }) {
  const { data, size } = useMemo(() => encode(text, { border: 3 }), [text]);
  const squares = data.flatMap((row, y) => row.map((isDark, x) => (isDark ? `M${x} ${y}h1v1h-1z` : '')));
  return (
    <svg class="qr" viewBox={`0 0 ${size} ${size}`} role="img" aria-label={words().challenge.qr}>
      <path d={squares.join('')} />
    </svg>
  );
}

/** Over plain HTTP browsers withhold the share sheet and the clipboard, and the old copy command stands in. */
export function Share({ url, label, text }: { url: string; label: string; text: string }) {
  const t = words().challenge;
  const field = useRef<HTMLInputElement>(null);
  const [copiedUrl, setCopiedUrl] = useState('');
  const copy = async () => {
    field.current?.select();
    try {
      await navigator.clipboard.writeText(url);
      setCopiedUrl(url);
    } catch {
      setCopiedUrl(document.execCommand('copy') ? url : '');
    }
  };
  return (
    <>
      <label class="entry">
        <span class="unseen">{label}</span>
        <input ref={field} type="text" readOnly value={url} onFocus={() => field.current?.select()} />
      </label>
      <div class="pair">
        {'share' in navigator && (
          <button type="button" class="button primary" onClick={() => navigator.share({ text, url }).catch(() => {})}>
            {t.share}
          </button>
        )}
        <button type="button" class="button" onClick={copy} aria-live="polite">
          {copiedUrl === url ? t.copied : t.copy}
        </button>
      </div>
    </>
  );
}
