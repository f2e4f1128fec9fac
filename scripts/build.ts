import { buildCli } from './build-cli.ts';
import { buildEngine } from './build-engine.ts';
import { buildLibrary } from './build-library.ts';
import { buildWeb } from './build-web.ts';
import { checkMessages } from './check-messages.ts';

// Vite makes a development bundle under any other value that the shell may have set.
process.env.NODE_ENV = 'production';

const compiling = buildEngine();
checkMessages();
const engineBuild = await compiling;
await buildWeb(engineBuild);
await buildLibrary(engineBuild);
await buildCli();
