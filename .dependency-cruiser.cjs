// Imports point one way, types included. In each list, a folder imports only from itself and those before it.

const ORDER = {
  src: ['rules', 'notation', 'engine', 'online', 'protocol', 'arguments', 'server', 'web', 'library', 'manager', 'cli'],
  'src/server': [
    'platform',
    'players',
    'ratings',
    'games',
    'pairing',
    'bots',
    'turns',
    'tournaments',
    'classes',
    'push',
    'previews',
    'points',
    'progress',
    'profiles',
    'exports',
    'accounts',
    'operator',
    'app',
  ],
  'src/server/platform': ['reporting', 'jobs', 'database', 'limits', 'leases', 'http'],
  'src/web': require('./src/web/folders.json'),
};

/** A test may set its subject up with whatever it needs. */
const TESTS = '\\.(test|fixture)\\.(ts|mjs)$';
const PROGRAMS = 'bench|training|e2e|scripts';

const forbid = (name, from, to) => ({ name, severity: 'error', from, to });

const orderRules = ([parent, folders]) => [
  ...folders.map((folder, index) =>
    forbid(
      `${parent}/${folder}-imports-only-earlier-folders`,
      { path: `^${parent}/${folder}/`, pathNot: TESTS },
      { path: `^${parent}/`, pathNot: `^${parent}/(${folders.slice(0, index + 1).join('|')})/` },
    ),
  ),
  forbid(
    `every-folder-of-${parent}-has-a-place-in-the-order`,
    { path: `^${parent}/[^/]+/`, pathNot: [`^${parent}/(${folders.join('|')})/`, TESTS] },
    {},
  ),
];

module.exports = {
  forbidden: [
    ...Object.entries(ORDER).flatMap(orderRules),
    forbid('the-engine-reads-no-notation', { path: '^src/engine/', pathNot: TESTS }, { path: '^src/notation/' }),
    forbid('the-page-imports-no-server', { path: '^src/web/', pathNot: TESTS }, { path: '^src/(server|arguments)/' }),
    forbid('the-commands-import-no-page', { path: '^src/(cli|manager)/', pathNot: TESTS }, { path: '^src/web/' }),
    forbid(
      'the-library-imports-no-server-or-page',
      { path: '^src/library/', pathNot: TESTS },
      { path: '^src/(online|protocol|arguments|server|web)/' },
    ),
    forbid(
      'no-node-in-the-browser',
      { path: '^src/(rules|notation|online|protocol|web)/', pathNot: TESTS },
      { dependencyTypes: ['core'] },
    ),
    forbid('the-product-imports-no-tools', { path: '^src/', pathNot: TESTS }, { path: '^tools/' }),
    forbid('what-is-shared-lives-in-tools', { path: '^([^/]+)/' }, { path: `^(${PROGRAMS})/`, pathNot: '^$1/' }),
    forbid('only-cli-imports-cli', { pathNot: '^src/cli/' }, { path: '^src/cli/' }),
    forbid('no-cycles', {}, { circular: true, viaOnly: { dependencyTypesNot: ['type-only'] } }),
  ],
  options: { doNotFollow: { path: 'node_modules' }, tsPreCompilationDeps: true },
};
