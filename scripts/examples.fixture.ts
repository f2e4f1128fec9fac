// The examples of the library's page, as a project that has the package installed.

import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { chromium } from '@playwright/test';
import ts from 'typescript';
import { build, createServer, preview } from 'vite';
import { findChromium, findHeadlessShell, launchOptions } from '../tools/programs/chromium.ts';

const examples = [...readFileSync('docs/library.md', 'utf8').matchAll(/^```ts\n(.*?)^```/gms)].map(([, code]) => code);

/** The comment after each `console.log`. */
export const PRINTED = examples.flatMap((code) =>
  [...code.matchAll(/console\.log\(.*; \/\/ (.*)/g)].map(([, text]) => text),
);
export const HAS_CHROMIUM = findChromium() !== undefined;

/** Writes them, and `main.ts`, which runs them in turn. Compiles them beside it, and returns the type errors. */
export function compileExamples(project) {
  const imports = examples.map((_, index) => `await import('./${index}.js');\n`).join('');
  const sources = [...examples.entries(), ['main', `${imports}console.log('done');\nexport {};`]].map(
    ([name, code]) => {
      writeFileSync(join(project, `${name}.ts`), code);
      return join(project, `${name}.ts`);
    },
  );
  writeFileSync(join(project, 'package.json'), '{"type": "module"}');
  writeFileSync(
    join(project, 'index.html'),
    '<link rel="icon" href="data:,"><script type="module" src="/main.js"></script>',
  );
  const strict = {
    strict: true,
    noUncheckedIndexedAccess: true,
    exactOptionalPropertyTypes: true,
    skipDefaultLibCheck: true,
  };
  const program = ts.createProgram(sources, {
    ...strict,
    module: ts.ModuleKind.NodeNext,
    target: ts.ScriptTarget.ES2022,
    types: [],
  });
  program.emit();
  return ts.formatDiagnostics(ts.getPreEmitDiagnostics(program), ts.createCompilerHost({}));
}

/** What the examples print in Chromium: from Vite's build, and then from its server for development. */
export async function printInChromium(root) {
  const address = { host: '127.0.0.1', port: 0 };
  const config = { root, configFile: false, logLevel: 'error', server: address, preview: address };
  await build(config);
  const servers = [await preview(config), await (await createServer(config)).listen()];
  const browser = await chromium.launch(launchOptions(findHeadlessShell()));
  try {
    const printed = [];
    for (const server of servers) {
      const page = await browser.newPage();
      const lines = [];
      const done = new Promise((resolve, reject) => {
        page.on('pageerror', reject).on('console', (message) => {
          if (message.text() === 'done') resolve([...lines]);
          else if (message.type() !== 'debug') lines.push(message.text());
        });
      });
      await page.goto(server.resolvedUrls.local[0]);
      printed.push(await done);
    }
    return printed;
  } finally {
    await Promise.all([browser.close(), ...servers.map((server) => server.close())]);
  }
}
