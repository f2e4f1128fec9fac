import { LANGUAGES } from '../../protocol/languages.ts';
import { language, messages } from '../messages/language.ts';
import { LANGUAGE_NAMES } from '../messages/names.ts';
import { RadioGroup } from '../ui/RadioGroup.tsx';
import { switchLanguage } from './language.ts';

export function LanguagePicker({ showLabel = false }: { showLabel?: boolean }) {
  return (
    <RadioGroup
      label={messages().settings.language}
      showLabel={showLabel}
      value={language.value}
      options={LANGUAGES.map((code) => ({ value: code, label: <span lang={code}>{LANGUAGE_NAMES[code]}</span> }))}
      onChoose={(code) => void switchLanguage(code)}
    />
  );
}
