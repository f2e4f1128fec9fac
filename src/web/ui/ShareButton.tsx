import { useState } from 'preact/hooks';
import { messages } from '../messages/language.ts';
import { Icon } from './Icon.tsx';

/** Over plain HTTP, browsers have neither the Web Share nor the Clipboard API. */
function copyBySelecting(text: string): boolean {
  const focused = document.activeElement as HTMLElement | null;
  const field = Object.assign(document.createElement('textarea'), { value: text, className: 'visually-hidden' });
  focused?.after(field);
  field.select();
  const isCopied = document.execCommand('copy');
  field.remove();
  focused?.focus();
  return isCopied;
}

/** Shares a text, or copies it where the browser cannot. */
export function ShareButton({ text, label }: { text: string; label: string }) {
  const [copied, setCopied] = useState('');
  const share = async ({ currentTarget }: MouseEvent) => {
    if (navigator.share) return navigator.share({ text }).catch(() => {});
    (currentTarget as HTMLElement).focus();
    try {
      await navigator.clipboard.writeText(text);
      setCopied(text);
    } catch {
      setCopied(copyBySelecting(text) ? text : '');
    }
  };
  return (
    <button type="button" class="button" onClick={share} aria-live="polite">
      <Icon name={copied === text ? 'check' : 'share'} />
      {copied === text ? messages().challenge.copied : label}
    </button>
  );
}
