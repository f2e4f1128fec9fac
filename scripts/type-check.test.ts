import { cpSync, mkdtempSync, readFileSync, rmSync, symlinkSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join, resolve } from 'node:path';
import { expect, onTestFinished, test } from 'vitest';
import { typeCheck } from './type-check.ts';

test('a message that one language lacks fails the build, by name', async () => {
  const copy = mkdtempSync(join(tmpdir(), 'senk-messages-'));
  onTestFinished(() => rmSync(copy, { recursive: true }));
  for (const path of ['src', 'tsconfig.base.json']) cpSync(path, join(copy, path), { recursive: true });
  symlinkSync(resolve('node_modules'), join(copy, 'node_modules'));
  const creole = join(copy, 'src/web/messages/ht.ts');
  writeFileSync(creole, readFileSync(creole, 'utf8').replace("rematch: 'Revanj',", ''));
  await expect(typeCheck(join(copy, 'src/web'))).rejects.toThrow(/ht\.ts.*'rematch' is missing/);
});
