import { defineConfig } from 'vitest/config';

const SERVER_TESTS = 'src/server/**/*.server.test.ts';
const INSTALL_TESTS = 'scripts/install.test.ts';
const shared = {
  setupFiles: ['scripts/seed.fixture.ts'],
  testTimeout: 90_000,
  hookTimeout: 90_000,
  expect: { poll: { timeout: 30_000 } },
  maxConcurrency: 6,
};

const local = { ...shared, maxWorkers: 2 };
/** These often wait, for clocks and other processes. */
const server = {
  ...shared,
  include: [SERVER_TESTS],
  setupFiles: [...shared.setupFiles, 'src/server/testing/set-up.fixture.ts'],
  isolate: false,
  maxWorkers: 3,
  sequence: { groupOrder: 1 },
};

export default defineConfig({
  test: {
    projects: [
      // Projects start in the order of their names, and this one takes as long as all of the next.
      { test: { ...local, name: 'install', include: [INSTALL_TESTS] } },
      {
        test: {
          ...local,
          name: 'unit',
          isolate: false,
          include: ['{src,tools,bench,scripts,training}/**/*.test.ts'],
          exclude: [SERVER_TESTS, INSTALL_TESTS],
        },
      },
      { test: { ...local, name: 'firefox', include: ['e2e/firefox.smoke.ts'] } },
      // The same tests, once for each database.
      { test: { ...server, name: 'sqlite' } },
      { test: { ...server, name: 'postgres', globalSetup: 'src/server/testing/postgres.fixture.ts' } },
    ],
  },
});
