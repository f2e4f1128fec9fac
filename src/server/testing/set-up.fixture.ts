// Runs before each file of server tests. The files share their modules, since loading the server takes seconds.

import { afterAll } from 'vitest';
import { closeSites } from './site.fixture.ts';

afterAll(closeSites);
