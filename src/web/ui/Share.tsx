import { useRef, useState } from 'preact/hooks';
import { messages } from '../messages/language.ts';

interface Props {
  url: string;
  label: string;
  /** What goes with it to a chat app. Without this, it can only be copied. */
  text?: string;
  copyLabel?: string;
}

/** Over plain HTTP browsers have neither the Web Share nor the Clipboard API, so it falls back on `execCommand`. */
export function Share({ url, label, text, copyLabel }: Props) {
  const t = messages().challenge;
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
      <label class="form-field">
        <span class="visually-hidden">{label}</span>
        <input ref={field} type="text" readOnly value={url} onFocus={() => field.current?.select()} />
      </label>
      <div class="pair">
        {text && 'share' in navigator && (
          <button type="button" class="button primary" onClick={() => navigator.share({ text, url }).catch(() => {})}>
            {t.share}
          </button>
        )}
        <button type="button" class="button" onClick={copy} aria-live="polite">
          {copiedUrl === url ? t.copied : (copyLabel ?? t.copy)}
        </button>
      </div>
    </>
  );
}
