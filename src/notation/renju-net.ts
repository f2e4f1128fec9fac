// The XML of renju.net's database. Its elements are flat and regular, so patterns read it, in a browser and in Node alike.

import { STANDARD_SIZE } from '../rules/board.ts';
import { type Collection, gamesFrom, startsOf } from './collection.ts';
import { refuse, withoutEmpty } from './draft.ts';
import { parseFields } from './url-reader.ts';

export const isRenjuNet = (text: string): boolean => text.startsWith('<') && /<game\s/i.test(text);

const ENTITIES: Readonly<Record<string, string>> = { amp: '&', lt: '<', gt: '>', quot: '"', apos: "'" };

const unescaped = (text: string): string =>
  text.replace(/&(?:#(x[\da-f]{1,5}|\d{1,6})|(amp|lt|gt|quot|apos));/gi, (_, code?: string, name = '') =>
    code ? String.fromCodePoint(Number(`0${code}`)) : (ENTITIES[name.toLowerCase()] ?? ''),
  );

/** A start tag, with the `>` that an attribute may hold. */
const tagsNamed = (name: string) => new RegExp(`<${name}\\s(?:[^<>"]|"[^<"]*"){0,1000}`, 'gi');

function attributeOf(tag: string | undefined, name: string): string | undefined {
  const [, double, single] = new RegExp(`\\s${name}\\s*=\\s*(?:"([^"]*)"|'([^']*)')`, 'i').exec(tag ?? '') ?? [];
  const value = double ?? single;
  return value && unescaped(value).trim();
}

const RESULTS: Readonly<Record<number, string>> = { 1: 'B+', 0.5: '0', 0: 'W+' };

export function openRenjuNet(text: string): Collection {
  const [players, tournaments, rules] = ['player', 'tournament', 'rule'].map(
    (name) => new Map(Array.from(text.matchAll(tagsNamed(name)), ([tag]) => [attributeOf(tag, 'id'), tag])),
  );
  return gamesFrom(text, startsOf(text, /<game\s/gi), (game, rule) => {
    const [tag = ''] = tagsNamed('game').exec(game) ?? [];
    if (!tag.endsWith('/') && !/<\/game\s*>/i.test(game)) return refuse({ reason: 'cut-short' });
    const lookUp = (table: typeof players, name: string) => table?.get(attributeOf(tag, name) ?? '');
    const nameOf = (side: string) =>
      ['name', 'surname'].flatMap((part) => attributeOf(lookUp(players, side), part) || []).join(' ');
    const fields: Record<string, string | undefined> = {
      moves: /<move>([^<]*)/i.exec(game)?.[1],
      size: String(STANDARD_SIZE),
      xname: nameOf('black'),
      oname: nameOf('white'),
      // The database is of Renju, but for the rules that it names as Gomoku, which are exactly five.
      rule: /gomoku/i.test(attributeOf(lookUp(rules, 'rule'), 'name') ?? '')
        ? 'exact'
        : attributeOf(tag, 'rule') && 'renju',
    };
    const read = parseFields((name) => fields[name], rule);
    const tournament = lookUp(tournaments, 'tournament');
    const details = withoutEmpty({
      event: attributeOf(tournament, 'name'),
      date: attributeOf(tournament, 'start'),
      result: RESULTS[Number.parseFloat(attributeOf(tag, 'bresult') ?? '')],
    });
    return read.ok ? { ...read, tree: { ...read.tree, ...details } } : read;
  });
}
