import { LANGUAGES } from '../../protocol/languages.ts';
import { language, words } from '../messages/language.ts';
import { LANGUAGE_NAMES } from '../messages/names.ts';
import { Choice } from '../ui/RadioGroup.tsx';
import { switchLanguage } from './language.ts';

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
