import { useEffect, useRef } from 'preact/hooks';
import { readText } from '../../notation/read.ts';
import type { Read } from '../../notation/record.ts';
import { words } from '../messages/language.ts';
import { readFile } from './opening.ts';

export function OpenPanel({ onOpen }: { onOpen(read: Read): void }) {
  const t = words().files;
  const text = useRef<HTMLTextAreaElement>(null);
  useEffect(() => text.current?.focus(), []);
  const choose = async (input: HTMLInputElement) => {
    const file = input.files?.[0];
    if (file) onOpen(await readFile(file));
    // Choosing the same file again, once it is mended, must count as a change.
    input.value = '';
  };
  return (
    <>
      <label class="entry">
        {t.paste}
        <textarea ref={text} rows={3} spellcheck={false} autocapitalize="off" placeholder="h8i9j10" />
      </label>
      <div class="pair">
        <button type="button" class="button primary" onClick={() => onOpen(readText(text.current?.value ?? ''))}>
          {t.openText}
        </button>
        <label class="button chooser">
          {t.choose}
          <input type="file" onChange={({ currentTarget }) => choose(currentTarget)} />
        </label>
      </div>
    </>
  );
}
