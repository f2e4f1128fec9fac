import { useEffect, useRef } from 'preact/hooks';
import { analysisMessages } from '../messages/analysis.ts';
import type { ChosenFile, Source } from './sources.ts';

export function OpenPanel({ onOpen }: { onOpen(source: Source): void }) {
  const t = analysisMessages().files;
  const text = useRef<HTMLTextAreaElement>(null);
  useEffect(() => text.current?.focus(), []);
  const choose = (input: HTMLInputElement) => {
    const file = input.files?.[0];
    if (file) onOpen({ file });
    // Choosing the same file again, after an edit, must fire another change event.
    input.value = '';
  };
  return (
    <>
      <label class="form-field">
        {t.paste}
        <textarea ref={text} rows={3} spellcheck={false} autocapitalize="off" placeholder="h8i9j10" />
      </label>
      <div class="pair">
        <button type="button" class="button primary" onClick={() => onOpen(text.current?.value ?? '')}>
          {t.openText}
        </button>
        <label class="button file-input">
          {t.choose}
          <input type="file" onChange={({ currentTarget }) => choose(currentTarget)} />
        </label>
      </div>
    </>
  );
}

/** Each with a word in a language that it serves. */
const ENCODINGS = [
  'UTF-8',
  'Windows-1252 (Kreyòl)',
  'Windows-1250 (polski)',
  'Windows-1251 (русский)',
  'GB18030 (简体)',
  'Big5 (繁體)',
  'Shift_JIS (日本語)',
  'EUC-KR (한국어)',
  'UTF-16LE',
  'UTF-16BE',
];

/** Opens the same file again. */
export function EncodingPicker({ chosen, onOpen }: { chosen: ChosenFile; onOpen(source: Source): void }) {
  const t = analysisMessages().files;
  return (
    <label class="form-field">
      {t.encoding}
      <select
        value={chosen.encoding ?? ''}
        onChange={({ currentTarget }) => onOpen({ ...chosen, encoding: currentTarget.value })}
      >
        <option value="">{t.ownEncoding}</option>
        {ENCODINGS.map((name) => (
          <option key={name} value={name.split(' ')[0]}>
            {name}
          </option>
        ))}
      </select>
    </label>
  );
}
