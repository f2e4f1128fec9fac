import { keep } from './device.ts';
import { SETTINGS, type Settings } from './formats.ts';

const kept = keep<Settings>('senk.settings', SETTINGS, () => ({
  language: null,
  theme: null,
  scheme: 'auto',
  sound: true,
  coordinates: true,
  tapTwice: true,
}));

export const settings = kept.state;

export function changeSettings(change: Partial<Settings>): void {
  kept.set({ ...settings.value, ...change });
}
