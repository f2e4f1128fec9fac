import './settings.css';
import { PAGES } from '../../protocol/pages.ts';
import { Mark } from '../board/Mark.tsx';
import { theme } from '../board/theme.ts';
import { messages } from '../messages/language.ts';
import { changeSettings, settings } from '../storage/settings.ts';
import { useGoBack } from '../ui/history-state.ts';
import { Page } from '../ui/Page.tsx';
import { RadioGroup } from '../ui/RadioGroup.tsx';
import { LanguagePicker } from './LanguagePicker.tsx';

function Toggle({ name, hint }: { name: 'sound' | 'coordinates' | 'numbers' | 'tapTwice'; hint?: string }) {
  const isOn = settings.value[name] === true;
  return (
    <label class="toggle">
      <span>
        {messages().settings[name]}
        {hint && <small>{hint}</small>}
      </span>
      <input type="checkbox" checked={isOn} onChange={() => changeSettings({ [name]: !isOn })} />
    </label>
  );
}

export function SettingsPage() {
  const t = messages().settings;
  const goBack = useGoBack(PAGES.home);
  return (
    <Page title={t.title} class="settings">
      <LanguagePicker showLabel />
      <RadioGroup
        label={t.theme}
        showLabel
        value={theme.value}
        options={(['kaye', 'stones'] as const).map((value) => ({
          value,
          label: (
            <>
              <span class="swatch" data-theme={value}>
                <Mark side="x" />
                <Mark side="o" />
              </span>
              {t.themes[value]}
            </>
          ),
        }))}
        onChoose={(value) => changeSettings({ theme: value })}
      />
      <RadioGroup
        label={t.scheme}
        showLabel
        value={settings.value.scheme}
        options={(['auto', 'light', 'dark'] as const).map((value) => ({ value, label: t.schemes[value] }))}
        onChoose={(scheme) => changeSettings({ scheme })}
      />
      <div class="card">
        <Toggle name="sound" />
        <Toggle name="coordinates" />
        <Toggle name="numbers" />
        <Toggle name="tapTwice" hint={t.tapTwiceHint} />
      </div>
      <button type="button" class="button primary" onClick={goBack}>
        {t.done}
      </button>
    </Page>
  );
}
