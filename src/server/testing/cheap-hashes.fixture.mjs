// Preloaded into the servers of most tests, which would otherwise spend a third of their time in scrypt. It is still
// scrypt, at a small cost. The tests of released data, and the browser tests, run without this.

import crypto from 'node:crypto';
import { syncBuiltinESMExports } from 'node:module';

const { scrypt } = crypto;
crypto.scrypt = (password, salt, length, cost, done) =>
  scrypt(password, salt, length, { ...cost, N: Math.min(cost.N, 256) }, done);
syncBuiltinESMExports();
