import { findChromium, HOW_TO_GET_CHROMIUM } from '../tools/programs/chromium.ts';
import { findFirefox, HOW_TO_GET_FIREFOX } from '../tools/programs/firefox.ts';
import { findPostgres, HOW_TO_GET_POSTGRES } from '../tools/programs/postgres.ts';

export interface Suite {
  readonly name: string;
  readonly command: string;
  /** It leaves a core free, so the suites after it start without waiting for it. */
  readonly runsInBackground?: true;
  /** What the machine lacks for this suite, and how to get it. */
  readonly lacks?: string | undefined;
}

export function listSuites(env: NodeJS.ProcessEnv): Suite[] {
  const lacksPostgres = findPostgres(env) ? undefined : `PostgreSQL was not found. ${HOW_TO_GET_POSTGRES}`;
  return [
    { name: 'fault test', command: 'npm run --silent test:faults', lacks: lacksPostgres, runsInBackground: true },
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
    {
      name: 'smoke test in Firefox',
      command: 'npm run --silent test:firefox',
      lacks: findFirefox(env) ? undefined : `Firefox was not found. ${HOW_TO_GET_FIREFOX}`,
    },
    {
      name: 'browser tests',
      command: 'npm run --silent test:browser',
      lacks: findChromium(env) ? undefined : `Chromium was not found. ${HOW_TO_GET_CHROMIUM}`,
    },
  ];
}

export interface Outcome {
  readonly hasPassed: boolean;
  readonly output: string;
}

const REPEATED_LINES = 30;

/** A failure's cause comes at the end of a suite's output, which the later suites push out of sight. */
function endOf({ name }: Suite, { output }: Outcome): string[] {
  const lines = output.split('\n').filter((line) => line.trim() !== '');
  return lines.length === 0 ? [] : ['', `== ${name}: the end of its output`, ...lines.slice(-REPEATED_LINES)];
}

/** Runs each suite that can run. Where `isStrict`, one that cannot is a failure. */
export async function runSuites(suites: readonly Suite[], run: (suite: Suite) => Promise<Outcome>, isStrict: boolean) {
  const runs = [];
  for (const suite of suites) {
    const outcome = suite.lacks ? Promise.resolve({ hasPassed: !isStrict, output: '' }) : run(suite);
    runs.push(outcome.then((ended) => ({ suite, ...ended })));
    if (!suite.runsInBackground) await outcome;
  }
  const results = await Promise.all(runs);
  const verdicts = results.map(({ suite: { name, lacks }, hasPassed }) => {
    if (lacks) return `${isStrict ? 'FAILED, since CI may skip nothing' : 'SKIPPED'}: ${name}. ${lacks}`;
    return `${hasPassed ? 'ok' : 'FAILED'}: ${name}`;
  });
  const failures = results.filter(({ hasPassed }) => !hasPassed);
  return {
    isGreen: failures.length === 0,
    summary: [...verdicts, ...failures.flatMap((failure) => endOf(failure.suite, failure))],
  };
}
