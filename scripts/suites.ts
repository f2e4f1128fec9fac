import { findChromium, HOW_TO_GET_CHROMIUM } from './chromium.ts';
import { findPostgres, HOW_TO_GET_POSTGRES } from './postgres.ts';

export interface Suite {
  readonly name: string;
  readonly command: string;
  /** What the machine lacks for this suite, and how to get it. */
  readonly lacks?: string | undefined;
}

export function listSuites(env: NodeJS.ProcessEnv): Suite[] {
  const lacksPostgres = findPostgres(env) ? undefined : `PostgreSQL was not found. ${HOW_TO_GET_POSTGRES}`;
  return [
    { name: 'lint', command: 'npm run --silent lint' },
    { name: 'types', command: 'npm run --silent types' },
    { name: 'import direction', command: 'npm run --silent imports' },
    { name: 'dead code', command: 'npm run --silent dead-code' },
    { name: 'unit and property tests', command: 'npm run --silent test:unit' },
    { name: 'server tests on SQLite', command: 'npm run --silent test:sqlite' },
    {
      name: 'server tests on PostgreSQL',
      command: 'npm run --silent test:postgres',
      lacks: lacksPostgres,
    },
    { name: 'fault test', command: 'npm run --silent test:faults', lacks: lacksPostgres },
    {
      name: 'browser tests',
      command: 'npm run --silent test:browser',
      lacks: findChromium(env) ? undefined : `Chromium was not found. ${HOW_TO_GET_CHROMIUM}`,
    },
  ];
}

/** Runs each suite that can run. Where `isStrict`, one that cannot is a failure. */
export function runSuites(suites: readonly Suite[], run: (suite: Suite) => boolean, isStrict: boolean) {
  let isGreen = true;
  const summary = suites.map((suite) => {
    const hasPassed = suite.lacks ? !isStrict : run(suite);
    isGreen &&= hasPassed;
    if (suite.lacks)
      return `${isStrict ? 'FAILED, since CI may skip nothing' : 'SKIPPED'}: ${suite.name}. ${suite.lacks}`;
    return `${hasPassed ? 'ok' : 'FAILED'}: ${suite.name}`;
  });
  return { isGreen, summary };
}
