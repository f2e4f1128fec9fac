// `senk rename`, `senk ban` and `senk unban`.

import { findStore } from '../server/database/open.ts';
import { reachServer } from '../server/operator/channel.ts';
import { carryOut, type Order } from '../server/operator/orders.ts';
import { needWords, readArguments } from './arguments.ts';
import { STORAGE_FLAGS, storageIn } from './storage.ts';

export const commandFor = (type: Order['type']) => ({
  async run(args: string[]): Promise<void> {
    const { flags, words } = readArguments(args, STORAGE_FLAGS);
    const [name = '', to = ''] = needWords(words, type === 'rename' ? ['NAME', 'NEW-NAME'] : ['NAME']);
    const order = type === 'rename' ? { type, name, to } : { type, name };
    const storage = storageIn(flags, process.env);
    const server = 'folder' in storage && (await reachServer(storage.folder));
    if (server) return console.log(await server.ask(order).finally(() => server.close()));
    const store = await findStore(storage);
    console.log(await carryOut(store, order).finally(() => store.close()));
  },
});
