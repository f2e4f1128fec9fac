import { useState } from 'preact/hooks';
import { messages } from '../messages/language.ts';
import { Icon } from './Icon.tsx';
import { shareText } from './share-text.ts';

export function ShareButton({ text, label }: { text: string; label: string }) {
  const [copied, setCopied] = useState('');
  const share = async ({ currentTarget }: MouseEvent) => {
    (currentTarget as HTMLElement).focus();
    setCopied((await shareText(text)) ? text : '');
  };
  return (
    <button type="button" class="button" onClick={share} aria-live="polite">
      <Icon name={copied === text ? 'check' : 'share'} />
      {copied === text ? messages().challenge.copied : label}
    </button>
  );
}
