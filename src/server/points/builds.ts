// The server keeps each engine build that it has served, so that a game can end, and a win be checked, after an upgrade.

import { existsSync } from 'node:fs';
import { readdir, readFile } from 'node:fs/promises';
import { join } from 'node:path';
import * as z from 'zod';
import { enginePath, type WasmTarget } from '../../engine/wasm-target.ts';
import type { Database } from '../platform/database/tables.ts';
import type { Api } from '../platform/http/api.ts';
import { IMMUTABLE } from '../platform/http/static-files.ts';
import { Refused } from '../platform/reporting/refused.ts';

export async function loadBuild(db: Database, id: string, target: WasmTarget): Promise<Buffer | undefined> {
  const row = await db.selectFrom('engine_builds').select(target).where('id', '=', id).executeTakeFirst();
  return row && Buffer.from(row[target], 'base64');
}

export async function serveBuilds(api: Api, db: Database, siteRoot: string): Promise<void> {
  for (const id of await readdir(join(siteRoot, 'engine'))) {
    const read = (target: WasmTarget) => readFile(join(siteRoot, enginePath(id, target)), 'base64');
    const build = { id, simd: await read('simd'), scalar: await read('scalar') };
    await db
      .insertInto('engine_builds')
      .values(build)
      // Mends a stored copy that is damaged.
      .onConflict((conflict) =>
        conflict
          .column('id')
          .doUpdateSet(build)
          .where((row) =>
            row.or([row('engine_builds.simd', '!=', build.simd), row('engine_builds.scalar', '!=', build.scalar)]),
          ),
      )
      .execute();
  }

  const params = z.object({ build: z.string().regex(/^\w+$/), target: z.enum(['simd', 'scalar']) });
  api.get('/engine/:build/:target.wasm', { schema: { params } }, async (request, reply) => {
    const { build, target } = request.params;
    const path = enginePath(build, target);
    if (existsSync(join(siteRoot, path))) return reply.sendFile(path);
    const code = await loadBuild(db, build, target);
    if (!code) throw new Refused('not-found');
    return reply.type('application/wasm').header('Cache-Control', IMMUTABLE).send(code);
  });
}
