import { defineConfig } from 'vitest/config';

const SERVER_TESTS = 'src/server/**/*.server.test.ts';
const shared = { setupFiles: ['scripts/seed.fixture.ts'], testTimeout: 90_000, hookTimeout: 90_000, maxConcurrency: 6 };

export default defineConfig({
  test: {
    projects: [
      {
        test: {
          ...shared,
          name: 'unit',
          include: ['{src,bench,scripts,training}/**/*.test.ts'],
          exclude: [SERVER_TESTS],
        },
      },
      // The same tests, once for each database.
      { test: { ...shared, name: 'sqlite', include: [SERVER_TESTS] } },
      {
        test: {
          ...shared,
          name: 'postgres',
          include: [SERVER_TESTS],
          globalSetup: 'src/server/testing/postgres.fixture.ts',
        },
      },
    ],
  },
});
