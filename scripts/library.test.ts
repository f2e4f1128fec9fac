// What the library exports is promised for good.

import { readFileSync } from 'node:fs';
import ts from 'typescript';
import { expect, test } from 'vitest';

/** A line for each function, each member of an interface or a class, and each alternative of a union. */
function linesOf(module) {
  const source = ts.createSourceFile(
    '',
    readFileSync(`dist/library/${module}.d.ts`, 'utf8'),
    ts.ScriptTarget.Latest,
    true,
  );
  const textOf = (node) =>
    node
      .getText()
      .replace(/\s+/g, ' ')
      .replace(/^export (declare )?|;$/g, '');
  const exported = source.statements.filter((node) => ts.getCombinedModifierFlags(node) & ts.ModifierFlags.Export);
  return exported.flatMap((node) => {
    const parts = node.members
      ? [...(node.heritageClauses ?? []), ...node.members]
      : ts.isTypeAliasDeclaration(node) && ts.isUnionTypeNode(node.type) && node.type.types;
    return parts ? parts.map((part) => `${module} ${node.name.text}: ${textOf(part)}`) : `${module} ${textOf(node)}`;
  });
}

const exported = ['rules', 'notation', 'engine'].flatMap(linesOf);
const promised = readFileSync('fixtures/library-types.txt', 'utf8').split('\n').filter(Boolean);

test('nothing that the library has exported is removed or changed', () => {
  expect(promised.filter((line) => !exported.includes(line))).toEqual([]);
});

test('all that it exports is in the snapshot', () => {
  expect(exported.filter((line) => !promised.includes(line)).join('\n')).toBe('');
});
