import { expect, test } from 'vitest';
import { listSuites, runSuites } from './suites.ts';

test('without browsers and PostgreSQL their suites are skipped, and the summary says how to get them', async () => {
  const ran = [];
  const { isGreen, summary } = await runSuites(
    listSuites({ PATH: '', POSTGRES_BIN: 'nowhere' }),
    async ({ name }) => ({ hasPassed: ran.push(name) > 0, output: '' }),
    false,
  );
  expect(isGreen).toBe(true);
  expect(ran).not.toContain('browser tests');
  expect(summary.join('\n')).toMatch(/SKIPPED: browser tests.*apt-get install chromium/);
  expect(summary.join('\n')).toMatch(/SKIPPED: smoke test in Firefox.*apt-get install firefox-esr/);
  expect(summary.join('\n')).toMatch(/SKIPPED: server tests on PostgreSQL.*apt-get install postgresql/);
});

test('in CI a skip is a failure', async () => {
  const pass = async () => ({ hasPassed: true, output: '' });
  expect((await runSuites(listSuites({ PATH: '' }), pass, true)).isGreen).toBe(false);
});

test('one failing suite fails the run, the others still run, and the end of its output comes last', async () => {
  const suites = listSuites({ CHROMIUM: process.execPath });
  const run = async ({ name }) => ({
    hasPassed: name !== 'lint',
    output: `start\n${'noise\n'.repeat(100)}${name} ends\n\n`,
  });
  const { isGreen, summary } = await runSuites(suites, run, false);
  expect(isGreen).toBe(false);
  expect(summary).toContain('ok: browser tests');
  expect(summary).not.toContain('start');
  expect(summary.filter((line) => line.endsWith(' ends'))).toEqual(['lint ends']);
  expect(summary.at(-1)).toBe('lint ends');
});
