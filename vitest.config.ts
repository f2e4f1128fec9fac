import { defineConfig } from 'vitest/config';

export default defineConfig({
  test: {
    include: ['{src,bench,scripts}/**/*.test.ts'],
    setupFiles: ['scripts/seed.fixture.ts'],
    testTimeout: 60_000,
    hookTimeout: 60_000,
  },
});
