import { buildCli } from './build-cli.ts';
import { buildEngine } from './build-engine.ts';
import { buildWeb } from './build-web.ts';
import { checkMessages } from './check-messages.ts';

// Vite makes a development bundle under any other value that the shell may have set.
process.env.NODE_ENV = 'production';

checkMessages();
await buildWeb(await buildEngine());
await buildCli();
