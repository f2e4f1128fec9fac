import './settings.css';
import { PAGES, SINGLE_FILE } from '../../protocol/pages.ts';
import { Mark } from '../board/Mark.tsx';
import { theme } from '../board/theme.ts';
import { messages } from '../messages/language.ts';
import { me } from '../session/session.ts';
import { changeSettings, settings } from '../storage/settings.ts';
import { useGoBack } from '../ui/history-state.ts';
import { Page } from '../ui/Page.tsx';
import { RadioGroup } from '../ui/RadioGroup.tsx';
import { Toggle } from '../ui/Toggle.tsx';
import { LanguagePicker } from './LanguagePicker.tsx';

const TOGGLES = ['sound', 'coordinates', 'numbers', 'tapTwice'] as const;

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
        {TOGGLES.map((name) => (
          <Toggle
            key={name}
            label={t[name]}
            hint={name === 'tapTwice' ? t.tapTwiceHint : undefined}
            isOn={settings.value[name] === true}
            onChange={(isOn) => changeSettings({ [name]: isOn })}
          />
        ))}
      </div>
      {me.value && (
        <a class="button" href={PAGES.slow}>
          {messages().push.title}
        </a>
      )}
      {!IS_SINGLE_FILE && (
        <a class="button" href={`/${SINGLE_FILE}`} download={SINGLE_FILE}>
          {t.singleFile}
        </a>
      )}
      <button type="button" class="button primary" onClick={goBack}>
        {t.done}
      </button>
    </Page>
  );
}
