import { expect, test } from 'vitest';
import { listSuites, runSuites } from './suites.ts';

test('without browsers and PostgreSQL their suites are skipped, and the summary says how to get them', async () => {
  const ran = [];
  const { isGreen, summary } = await runSuites(
    listSuites({ PATH: '', POSTGRES_BIN: 'nowhere' }),
    ({ name }) => ran.push(name) > 0,
    false,
  );
  expect(isGreen).toBe(true);
  expect(ran).not.toContain('browser tests');
  expect(summary.join('\n')).toMatch(/SKIPPED: browser tests.*apt-get install chromium/);
  expect(summary.join('\n')).toMatch(/SKIPPED: smoke test in Firefox.*apt-get install firefox-esr/);
  expect(summary.join('\n')).toMatch(/SKIPPED: server tests on PostgreSQL.*apt-get install postgresql/);
});

test('in CI a skip is a failure', async () => {
  expect((await runSuites(listSuites({ PATH: '' }), () => true, true)).isGreen).toBe(false);
});

test('one failing suite fails the run, and the others still run', async () => {
  const suites = listSuites({ CHROMIUM: process.execPath });
  const { isGreen, summary } = await runSuites(suites, ({ name }) => name !== 'lint', false);
  expect(isGreen).toBe(false);
  expect(summary).toContain('ok: browser tests');
});
