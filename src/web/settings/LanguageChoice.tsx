import { LANGUAGE_NAMES, language, switchLanguage, words } from '../messages/language.ts';
import { Choice } from '../shell/Choice.tsx';
import { LANGUAGES } from '../storage/formats.ts';

export function LanguageChoice({ showLabel = false }: { showLabel?: boolean }) {
  return (
    <Choice
      label={words().settings.language}
      showLabel={showLabel}
      value={language.value}
      options={LANGUAGES.map((code) => ({ value: code, label: <span lang={code}>{LANGUAGE_NAMES[code]}</span> }))}
      onChoose={(code) => void switchLanguage(code)}
    />
  );
}
