import { defineConfig } from '@playwright/test';
import { findHeadlessShell, launchOptions } from './tools/programs/chromium.ts';

export default defineConfig({
  testDir: 'e2e',
  fullyParallel: true,
  // More than the two cores, since many tests wait for clocks.
  workers: 3,
  forbidOnly: true,
  reporter: 'list',
  timeout: 120_000,
  expect: { timeout: 20_000 },
  use: {
    locale: 'en-US',
    viewport: { width: 360, height: 640 },
    // Filling the offline cache takes a third of a short test's time. The files that are about it allow it.
    serviceWorkers: 'block',
    // Drawing a mark's landing takes a third of a tap's time.
    reducedMotion: 'reduce',
    actionTimeout: 20_000,
    launchOptions: launchOptions(findHeadlessShell()),
  },
});
