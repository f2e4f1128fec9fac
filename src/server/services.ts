import type { Database } from './database/tables.ts';
import type { Rooms } from './games/rooms.ts';
import type { Sockets } from './http/sockets.ts';
import type { Lobby } from './pairing/lobby.ts';
import type { Settings } from './settings.ts';

/** What routes work with. */
export interface Services {
  readonly settings: Settings;
  readonly db: Database;
  readonly sockets: Sockets;
  readonly rooms: Rooms;
  readonly lobby: Lobby;
}
