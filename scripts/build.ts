import { buildCli } from './build-cli.ts';
import { buildEngine } from './build-engine.ts';
import { buildLibrary } from './build-library.ts';
import { buildWeb } from './build-web.ts';
import { typeCheck } from './type-check.ts';

// Vite makes a development bundle under any other value that the shell may have set.
process.env.NODE_ENV = 'production';

// Types are what hold each language to the page's messages.
const [engineBuild] = await Promise.all([buildEngine(), typeCheck('src/web')]);
await buildWeb(engineBuild);
await buildLibrary(engineBuild);
await buildCli();
