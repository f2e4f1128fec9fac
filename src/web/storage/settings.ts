import { persisted } from './device.ts';
import { SETTINGS, type Settings } from './formats.ts';

const stored = persisted<Settings>('senk.settings', SETTINGS, () => ({
  language: null,
  theme: null,
  scheme: 'auto',
  sound: true,
  coordinates: true,
  tapTwice: true,
}));

export const settings = stored.state;

export function changeSettings(change: Partial<Settings>): void {
  stored.set({ ...settings.value, ...change });
}
