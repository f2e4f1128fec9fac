// Works round a fault in `npm install --global` from a git URL. npm prepares its temporary clone with a second
// install, which inherits `--global` and so replaces the package's destination with a link to that clone. The package
// would be unpacked through the link, and deleted with the clone. For the same reason the dependencies are bundled:
// npm would be unpacking them into the destination just as it is replaced.

import { existsSync, lstatSync, mkdirSync, realpathSync, unlinkSync } from 'node:fs';
import { join } from 'node:path';

export function unlinkTemporaryClone({ _PACOTE_NO_PREPARE_, npm_config_global, npm_config_global_prefix }) {
  if (!_PACOTE_NO_PREPARE_ || npm_config_global !== 'true' || !npm_config_global_prefix) return;
  const destination = join(npm_config_global_prefix, process.platform === 'win32' ? '' : 'lib', 'node_modules', 'senk');
  if (
    existsSync(destination) &&
    lstatSync(destination).isSymbolicLink() &&
    realpathSync(destination) === realpathSync('.')
  ) {
    unlinkSync(destination);
    mkdirSync(destination);
  }
}
