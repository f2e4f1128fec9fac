// `senk rename`, `senk ban`, `senk unban` and `senk reset-password`.

import { readArguments, requirePositionals } from '../arguments/arguments.ts';
import { newRecoveryCode } from '../server/accounts/secrets.ts';
import { type AccountCommand, runAccountCommand } from '../server/operator/account-commands.ts';
import { connectToServer } from '../server/operator/channel.ts';
import { findStore, type Storage } from '../server/platform/database/open.ts';
import { STORAGE_FLAGS, storageIn } from './storage.ts';

async function send(order: AccountCommand, storage: Storage): Promise<string> {
  const server = 'folder' in storage && (await connectToServer(storage.folder));
  if (server) return server.ask(order).finally(() => server.close());
  const store = await findStore(storage);
  return runAccountCommand(store, order).finally(() => store.close());
}

export const commandFor = (type: AccountCommand['type']) => ({
  async run(args: string[]): Promise<void> {
    const { flags, positionals } = readArguments(args, STORAGE_FLAGS);
    const [name = '', to = ''] = requirePositionals(positionals, type === 'rename' ? ['NAME', 'NEW-NAME'] : ['NAME']);
    const storage = storageIn(flags, process.env);
    if (type !== 'reset-password')
      return console.log(await send(type === 'rename' ? { type, name, to } : { type, name }, storage));
    const { recoveryCode, columns } = newRecoveryCode();
    console.log(`${await send({ type, name, recoveryHash: columns.recovery_hash }, storage)}\n${recoveryCode}`);
  },
});
