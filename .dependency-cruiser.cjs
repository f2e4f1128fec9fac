// Imports point one way: rules ← notation, engine, protocol ← server, web ← cli.

const MAY_IMPORT = {
  rules: [],
  notation: ['rules'],
  engine: ['rules'],
  online: ['rules', 'engine'],
  protocol: ['rules', 'engine', 'online'],
  server: ['rules', 'notation', 'engine', 'online', 'protocol'],
  web: ['rules', 'notation', 'engine', 'online', 'protocol'],
  cli: ['rules', 'notation', 'engine', 'online', 'protocol', 'server'],
};

const TESTS = '\\.(test|fixture)\\.ts$';

module.exports = {
  forbidden: [
    ...Object.entries(MAY_IMPORT).map(([folder, others]) => ({
      name: `${folder}-imports-only-what-lies-below`,
      severity: 'error',
      from: { path: `^src/${folder}/`, pathNot: TESTS },
      to: { dependencyTypes: ['local'], pathNot: `^src/(${[folder, ...others].join('|')})/` },
    })),
    {
      name: 'no-node-in-the-browser',
      severity: 'error',
      from: { path: '^src/(rules|notation|protocol|web)/', pathNot: TESTS },
      to: { dependencyTypes: ['core'] },
    },
    {
      name: 'no-cycles',
      severity: 'error',
      from: {},
      to: { circular: true, viaOnly: { dependencyTypesNot: ['type-only'] } },
    },
  ],
  options: { doNotFollow: { path: 'node_modules' }, tsPreCompilationDeps: true },
};
