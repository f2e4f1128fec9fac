import { execFileSync } from 'node:child_process';
import fs, { cpSync, existsSync, readdirSync, readFileSync, readlinkSync, statSync, writeFileSync } from 'node:fs';
import { syncBuiltinESMExports } from 'node:module';
import { join } from 'node:path';
import fc from 'fast-check';
import { describe, expect, onTestFinished, test, vi } from 'vitest';
import { unpackSites } from '../../../fixtures/release-1/release.fixture.ts';
import { command, IS_POSTGRES, newFolder, newStorage, openSite, query } from '../testing/site.fixture.ts';
import { startGame } from '../testing/visitor.fixture.ts';
import { backUp, restore } from './backup.ts';

const IS_LINUX = process.platform === 'linux';

/** Lists, for each renaming or deleting, the scratch files there that this process has open. */
function watchRemovals() {
  const removals = [];
  for (const name of ['renameSync', 'rmSync']) {
    const act = fs[name];
    vi.spyOn(fs, name).mockImplementation((path, other) => {
      removals.push(openFiles().filter((file) => file.includes('.senk-') && file.startsWith(path)));
      return act(path, other);
    });
  }
  syncBuiltinESMExports();
  onTestFinished(() => {
    vi.restoreAllMocks();
    syncBuiltinESMExports();
  });
  return removals;
}

function openFiles() {
  const links = IS_LINUX ? readdirSync('/proc/self/fd').map((fd) => `/proc/self/fd/${fd}`) : [];
  return links.flatMap((link) => {
    try {
      return readlinkSync(link);
    } catch {
      return [];
    }
  });
}

const release = newFolder();
const sites = unpackSites(release);
const oldBackup = join(release, 'sqlite-backup.db');

function withFlippedBit(file, byte, bit = 0) {
  const bytes = readFileSync(file);
  bytes[byte] ^= 1 << bit;
  writeFileSync(join(release, 'flipped.db'), bytes);
  return join(release, 'flipped.db');
}

test('no file is renamed or deleted while it is open, even after a failure', { skip: !IS_LINUX }, async () => {
  const [storage, file] = [await newStorage(), join(newFolder(), 'backup.db')];
  const removals = watchRemovals();
  await restore(oldBackup, storage);
  expect(await backUp(storage, file)).toEqual({ players: 7, games: 3 });
  await expect(restore(file, storage)).rejects.toThrow('already has players');
  expect(removals.length).toBeGreaterThan(2);
  expect(removals.flat()).toEqual([]);
});

describe.runIf(!IS_POSTGRES)('a backup', () => {
  const target = { folder: join(release, 'untouched') };

  test('with any bit flipped, or cut short, is refused before the destination is touched', async () => {
    const file = join(newFolder(), 'backup.db');
    await backUp({ folder: join(release, 'sqlite') }, file);
    const { size } = statSync(file);
    const expectRefused = async (path) => {
      await expect(restore(path, target)).rejects.toThrow(/^cannot restore .*(checksum|not a database|malformed)/);
    };
    await fc.assert(
      fc.asyncProperty(fc.nat(size - 1), fc.nat(7), (byte, bit) => expectRefused(withFlippedBit(file, byte, bit))),
      { numRuns: 30 },
    );
    // The bytes that say what kind of file it is: the start of the header, and the checksum's own line.
    for (let byte = -(size % 512); byte < 18; byte++) await expectRefused(withFlippedBit(file, (size + byte) % size));
    for (const length of [size - 1, size - (size % 512) - 4096, 100]) {
      writeFileSync(join(release, 'cut.db'), readFileSync(file).subarray(0, length));
      await expectRefused(join(release, 'cut.db'));
    }
    expect(existsSync(target.folder)).toBe(false);
  });

  test('from release 1 restores, with a word that it has no checksum; a new one needs none', async () => {
    const [first, second, file] = [await newStorage(), await newStorage(), join(newFolder(), 'backup.db')];
    expect(await command(first, 'restore', oldBackup)).toMatchObject({
      status: 0,
      err: expect.stringContaining('carries no checksum'),
    });
    await backUp(first, file);
    expect(await command(second, 'restore', file)).toMatchObject({ status: 0, err: '' });
  });

  test.each([
    ['h8a1i8a2', 1, 6, /the game "\w+" cannot be read/],
    ['"turnSince"', 2, 0, /the game "\w+" cannot be read/],
    ['AGFzbQ', 100, 0, /the engine build "6af4760cc2df46c8" has changed/],
    [sites.sqlite.players.guest.id, 0, 0, /it is damaged/],
  ])('from release 1 is refused with a bit flipped in %s', async (text, offset, bit, cause) => {
    // Vacuumed, so that the text is found in a row and not in free space.
    const folder = newFolder();
    cpSync(oldBackup, join(folder, 'senk.db'));
    await query({ folder }, 'vacuum');
    const file = join(folder, 'senk.db');
    const flipped = withFlippedBit(file, readFileSync(file).indexOf(text) + offset, bit);
    await expect(restore(flipped, target)).rejects.toThrow(cause);
    expect(existsSync(target.folder)).toBe(false);
  });

  test('can be served as it is, and backed up again', async () => {
    const [storage, again] = [await newStorage(), join(newFolder(), 'again.db')];
    await backUp({ folder: join(release, 'sqlite') }, join(storage.folder, 'senk.db'));
    const site = await openSite({}, { storage });
    await site.guest();
    await backUp(storage, again);
    expect(await restore(again, await newStorage())).toEqual({ players: 8, games: 3, hasChecksum: true });
  });

  test('of a stopped site writes nothing to its disk', async () => {
    const folder = join(release, 'sqlite');
    const changeTimes = () => [folder, join(folder, 'senk.db')].map((path) => statSync(path, { bigint: true }).mtimeNs);
    const before = changeTimes();
    await backUp({ folder }, join(newFolder(), "Ana's backup.db"));
    expect(changeTimes()).toEqual(before);
  });

  test('holds the last move of a server that cannot write, and of one that crashed', { skip: !IS_LINUX }, async () => {
    const site = await openSite();
    await (await startGame(await site.guest(), await site.guest())).play('h8i9');
    // A limit on the size of files stands in for a full disk.
    execFileSync('prlimit', [`--pid=${site.servers[0].child.pid}`, '--fsize=1000:unlimited']);
    expect(await site.visitor().refusal('/api/guest', {})).toBe('503 disk-full');
    for (const end of [site.stop, () => {}]) {
      const folder = newFolder();
      expect(await backUp(site.storage, join(folder, 'senk.db'))).toEqual({ players: 2, games: 1 });
      expect(await query({ folder }, 'select state from games')).toEqual([{ state: expect.stringContaining('h8i9') }]);
      await end();
    }
  });
});
