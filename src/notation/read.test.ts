import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { crowdedGames, fillingMoves, movesOf } from '../rules/games.fixture.ts';
import { positionAfter } from '../rules/position.ts';
import { RULES } from '../rules/ruleset.ts';
import { gameTreeOf, lineOf, mainLine } from './game-tree.ts';
import { makePoint, makePos } from './pos.ts';
import { makePsq } from './psq.ts';
import { MAX_BYTES, openText, readBytes, readText } from './read.ts';
import { makeSgf } from './sgf.ts';
import { makeUrl } from './url.ts';
import { fileNameOf, writeGame } from './write.ts';

const posOf = ({ tree }) => makePos(mainLine(tree.next), tree.start.size);

const PSQ = 'Piskvorky 15x15, 11:11, 0\n8,8,0\n9,7,120\n10,6,31\nfirst.zip\nsecond.zip\n-1\n1,League\n';
const SGF = '(;GM[4]FF[4]SZ[15]\nPB[Ana]\n;B[hh]\n;W[ig]\n;B[jf])\n';
const PLAYOK = '[Event "?"]\n[Black "Ana"]\n[GameType "61,15"]\n\n1. h8 i9 2. j10 white 3. -- 1-0\n';

const SAV = '15\n15\n3\n7 7\n6 8\n5 9\n';
const REC = 'Ana\nBob\n9,9,0\n10,8,15\n0\n';
const C5 = '{[C5][Ana][Bob][][2024.5.1 10:00][Cup];B(H,8);W(I,9)MARK[1];B(J,10)}\n';
const XML =
  '<database>\n<player id="1" name="A&amp;&#233;"/>\n<game black="1" bresult="1">\n<move>h8 i9 j10</move></game></database>';

const SAVINGS = {
  'as it is': (text) => Buffer.from(text),
  'in capitals': (text) => Buffer.from(text.toUpperCase()),
  'in small letters': (text) => Buffer.from(text.toLowerCase()),
  'with CRLF and a byte-order mark': (text) => Buffer.from(`\uFEFF${text.replaceAll('\n', '\r\n')}`),
  'with CR': (text) => Buffer.from(text.replaceAll('\n', '\r')),
  'with spaces and blank lines': (text) => Buffer.from(`\n \t${text.replaceAll('\n', ' \u00a0\n\n  ')}  \n`),
  'in UTF-16': (text) => Buffer.from(`\uFEFF${text}`, 'utf16le'),
  'in UTF-16, high byte first': (text) => Buffer.from(`\uFEFF${text}`, 'utf16le').swap16(),
};

describe.each([
  ['a pos string', 'h8i9j10\n'],
  ['numbered moves', '1. h8, i9\n2. j10'],
  ['bare move numbers', '1 h8 2 i9\n3 j10'],
  ['bare numbers of pairs', '1 h8 i9 2 j10'],
  ['hyphens', 'h8-i9 - j10'],
  ['underscores', 'h8_i9_j10'],
  ['a sentence’s end', 'h8 i9 j10.'],
  ['a move a line', 'h8\ni9\nj10'],
  ['a PlayOK link', 'https://www.playok.com/p/?g=gm+h8i9j10#2'],
  ['an escaped PlayOK link', 'playok.com/p/?g=gm%2Bh8i9j10'],
  ['SGF with a digit in a property’s name', '(;5A[gg][hh]5B[aa];B[hh];W[ig];B[jf])'],
  ['a Gomocalc link', 'https://www.gomocalc.com/#/h8i9j10\n'],
  ['our link', 'https://senk.example/analysis?review#h8i9j10&xname=A%26B'],
  ['.psq', PSQ],
  ['SGF', SGF],
  ['SGF of another game number, with no size', '(;GM[1];B[hh];W[ig](;B[jf];W[])(;B[aa]))'],
  ['SGF inside a message', 'Here it is (enjoy): (;B[hh];W[ig];B[jf]) bye'],
  ['PlayOK', PLAYOK],
  ['Yixin’s .sav', SAV],
  ['Piskvork’s opening', '0,0, 1,-1, 2,-2\n'],
  ['C5', C5],
  ['renju.net XML', XML],
  ['a Renju Portal link', 'https://renjuportal.com/board?mvs=778695'],
  ['a Renju Note link', 'https://renju-note.com/#g:H8I9J10,c:3'],
  ['PlayOK on one line', PLAYOK.replaceAll('\n', ' ')],
])('%s', (_, text) => {
  test.each(Object.entries(SAVINGS))('reads the same %s', (_, save) => {
    const read = readBytes(save(text));
    expect([posOf(read), read.tree.start, read.omissions]).toEqual([
      'h8i9j10',
      positionAfter([], 15, text.includes('61,15') ? 'exact' : 'freestyle'),
      [],
    ]);
  });

  test('in UTF-16 with no mark opens with a notice, which choosing the encoding ends', () => {
    const bytes = Buffer.from(text, 'utf16le').swap16();
    expect([readBytes(bytes), readBytes(bytes, 'utf-16be')].map((read) => [posOf(read), read.omissions])).toEqual([
      ['h8i9j10', [{ kind: 'encoding', count: 0 }]],
      ['h8i9j10', []],
    ]);
  });
});

test.each([
  ['aaa', { reason: 'not-a-point', ply: 0, text: 'aaa' }],
  [' \n', { reason: 'empty' }],
  ['#', { reason: 'no-moves' }],
  ['1.', { reason: 'no-moves' }],
  ['(;)', { reason: 'no-moves' }],
  ['https://senk.example/analysis', { reason: 'no-moves' }],
  ['https://www.playok.com/p/?g=gm123#4', { reason: 'no-moves' }],
  ['Piskvorky 15x15, 11:11, 0\nfirst.zip\n-1', { reason: 'no-moves' }],
  ['Piskvorky 15x15, 11:11, 0\n8;8;0\n-1', { reason: 'not-a-point', ply: 0 }],
  ['Piskvorky 15x15, 11:11, 0\n8,8,0\n9;7;0\n-1', { reason: 'not-a-point', ply: 1 }],
  ['h8 2 j10', { reason: 'not-a-point', ply: 1, text: '2' }],
  ['1 h8 9 j10', { reason: 'not-a-point', ply: 1, text: '9' }],
  ['h8 -- j10', { reason: 'not-a-point', ply: 1, text: '--' }],
  ['h8 i9 #j10', { reason: 'bad-text' }],
  ['h8 & i9', { reason: 'bad-text' }],
  ['h8i9f6\nh8i9g7', { reason: 'occupied', ply: 3, omissions: [{ kind: 'lines' }] }],
  ['h8 i9 h8', { reason: 'occupied', ply: 2, text: 'h8' }],
  ['h8z9', { reason: 'off-board', ply: 1, text: 'z9' }],
  ['h8p9&size=15', { reason: 'off-board', ply: 1 }],
  ['h8&size=21', { reason: 'bad-size', text: '21' }],
  ['#&x=a1&o=a1', { reason: 'bad-setup', text: 'a1' }],
  ['#h8&x=h8', { reason: 'occupied', ply: 0 }],
  ['Piskvorky 15x20, 11:11, 0\n1,1,0', { reason: 'bad-size' }],
  ['Piskvorky 15x15, 11:11, 0\n1,1,0\n16,1,0', { reason: 'off-board', ply: 1, text: '16,1' }],
  ['Piskvorky 15x15, 11:11, 0\n1,1,0\n2;2\n3,3,0', { reason: 'not-a-point', ply: 1, text: '2;2' }],
  ['(;SZ[15];B[hh];B[ii])', { reason: 'out-of-turn', ply: 1, text: 'i7' }],
  ['(;SZ[15];B[hh];W[hp])', { reason: 'off-board', ply: 1 }],
  ['(;SZ[15:13];B[hh])', { reason: 'bad-size' }],
  ['(;SZ[15];B[hh];W[i', { reason: 'cut-short' }],
  ['(;SZ[15];B[hh]', { reason: 'cut-short' }],
  ['(;B[hh] ? ;W[ii])', { reason: 'bad-text' }],
  ['[GameType "61,15"]\n1. h8 h8', { reason: 'occupied', ply: 1 }],
  ['h8&rule=caro', { reason: 'bad-setup', text: 'rule=caro' }],
  ['15\n20\n1\n7 7', { reason: 'bad-size' }],
  ['15\n15\n1\n7 7\n8 8', { reason: 'bad-text', text: '8 8' }],
  ['Ana\nBob\n9,9,0\n20,0,0\n0', { reason: 'off-board', ply: 1 }],
  ['0,0, 1', { reason: 'not-a-point', ply: 1, text: '1' }],
  ['{[C5][a][b][][][];B(H,8);B(I,9)}', { reason: 'out-of-turn', ply: 1 }],
  ['{[C5][a][b][][][];B(H,8);W(I', { reason: 'cut-short' }],
  ['<database><game id="1"><move>h8 i9 j1', { reason: 'cut-short' }],
  ['<html><body>', { reason: 'not-read' }],
  ['https://renjuportal.com/board?mvs=778', { reason: 'not-a-point', ply: 1 }],
  ['(;'.repeat(1001), { reason: 'too-deep' }],
])('a fault is named: %#', (text, error) => expect(readText(text)).toMatchObject({ ok: false, ...error }));

test('the limits are 1,000 levels, 100,000 nodes, 500,000 values and 5 MB, and up to them a file opens', () => {
  expect(posOf(readText(`${'(;'.repeat(1000)}B[hh]${')'.repeat(1000)}`))).toBe('h8');
  expect(posOf(readText(`(${';'.repeat(100_000)}B[hh])`))).toBe('h8');
  expect(readText(`(${';'.repeat(100_001)}B[hh])`).reason).toBe('too-many');
  expect(posOf(readText(`(;B[hh]N${'[]'.repeat(499_999)})`))).toBe('h8');
  expect(readText(`(;B[hh]N${'[]'.repeat(500_000)})`).reason).toBe('too-many');
  expect(readText(`(;B[hh])${'(;;)'.repeat(100_000)}`).omissions).toEqual([{ kind: 'more-games', count: 100_000 }]);
  expect(posOf(readBytes(Buffer.from('h8'.padEnd(MAX_BYTES))))).toBe('h8');
  expect(readBytes(Buffer.from('h8'.padEnd(MAX_BYTES + 1))).reason).toBe('too-large');
  expect(readText('h8i9'.repeat(100_000))).toMatchObject({ reason: 'occupied', ply: 2 });
});

const SIX = 'a1a15b1c15c1e15e1g15f1i15d1';

test.each([
  [`${SIX}h8h8`, SIX, { kind: 'after-five', count: 11 }],
  [makePsq(movesOf(`${SIX}a1`), 15), SIX, { kind: 'after-five', count: 11 }],
  ['15\n15\n2\n7 7', 'h8', { kind: 'cut-move', count: 1 }],
  [`${SGF}(;B[aa])`, 'h8i9j10', { kind: 'more-games', count: 1 }],
  [PLAYOK + PLAYOK, 'h8i9j10', { kind: 'more-games', count: 1 }],
  ['(;B[hh](;W[ig])(;W[hh]))', 'h8i9', { kind: 'bad-variations', count: 1 }],
  [PSQ + PSQ, 'h8i9j10', { kind: 'more-games', count: 1 }],
  ['1. h8 i9 1-0\n1. a1 b2 0-1', 'h8i9', { kind: 'more-games', count: 1 }],
  ['(;B[hh](;W[ig])(;AB[aa];W[bb]))', 'h8i9', { kind: 'cut-variations', count: 1 }],
  ['(;B[hh](;W[ig])(;W[];B[bb]))', 'h8i9', { kind: 'cut-variations', count: 1 }],
  ['(;SZ[15](;AB[aa];W[hh])(;W[bb]))', 'h8', { kind: 'cut-variations', count: 1 }],
  ['(;B[hh](;W[tt];B[aa])(;W[ig]))', 'h8', { kind: 'pass', count: 1 }],
  [
    `${SIX}\nh8`,
    SIX,
    { kind: 'after-five', count: 11 },
    { kind: 'may-be-exact', count: 0 },
    { kind: 'lines', count: 0 },
  ],
  ...['1', '10,', '10,1', '10,12,'].map((end) => [
    `Piskvorky 15x15, 11:11, 0\r\n8,8,0\r\n${end}`,
    'h8',
    { kind: 'cut-move', count: 1 },
  ]),
  ['(;B[hh];AB[aa];W[ig])', 'h8', { kind: 'late-setup', count: 1 }],
])('what is left out is told: %#', (text, pos, ...omissions) => {
  const read = readText(text);
  expect([posOf(read), read.omissions]).toEqual([pos, omissions]);
});

test('SGF’s set-up, rectangles included, and the side that moves first', () => {
  const { tree } = readText('(;SZ[15];AB[aa:ba][oo]AW[hh];W[ii]C[a \\] b])');
  expect(makeUrl(tree)).toBe('i7&x=a15b15o1&o=h8&turn=o');
  expect(tree.next[0].comment).toBe('a ] b');
});

test.each([
  ['AB[aa][bb]AW[cc]', 'o'],
  ['AB[aa]AW[cc]', 'x'],
  ['AB[aa][bb]AW[cc]PL[B]', 'x'],
  ['AB[aa]AW[cc]PL[w]', 'o'],
  ['AB[aa][bb]AW[cc];B[hh]', 'x'],
])('after %s, %s moves', (setUp, turn) => expect(readText(`(;${setUp})`).tree.start.turn).toBe(turn));

test('where the first variation is empty the game ends, and the others stay variations', () => {
  const read = readText('(;SZ[15];B[hh](;)(;W[ig];B[jf]))');
  expect([posOf(read), read.omissions]).toEqual(['h8', []]);
  expect(makeSgf(read.tree)).toContain(';B[hh]\n(;)\n(;W[ig];B[jf]))');
  expect(writeGame(read.tree, 'pos')).toEqual({ text: 'h8\n', losses: ['variations'] });
});

describe('a six', () => {
  const sgfOf = (rule, pos) => makeSgf(gameTreeOf(movesOf(pos), 15)).replace('SZ', `RU[${rule}]SZ`);
  const kindsOf = ({ omissions }) => omissions.map(({ kind }) => kind);
  const PAST_SIX = `${SIX}h8`;

  test.each([
    ['1', 'exact', []],
    ['Standard', 'exact', []],
    ['Renju', 'exact', ['renju']],
    ['4', 'exact', ['renju']],
    ['0', 'freestyle', ['after-five']],
  ])('of X under RU[%s] is read as %s, whatever is asked for, and the rule is written back', (name, rule, kinds) => {
    for (const asked of [undefined, ...RULES]) {
      const read = readText(sgfOf(name, PAST_SIX), asked);
      expect([posOf(read), read.tree.start.rule, kindsOf(read)]).toEqual([
        rule === 'exact' ? PAST_SIX : SIX,
        rule,
        kinds,
      ]);
      expect(makeSgf(read.tree)).toContain(`RU[${name === 'Standard' ? 1 : name}]`);
    }
  });

  test('wins for O under Renju', () =>
    expect(readText(sgfOf(4, 'o8a1a15b1c15c1e15e1g15f1i15d1')).tree.start.rule).toBe('freestyle'));

  test.each([PAST_SIX, makePsq(movesOf(PAST_SIX), 15), sgfOf('', PAST_SIX)])(
    'that play goes past, with no rule stated, may be exactly five: %#',
    (text) => {
      expect([undefined, ...RULES].map((rule) => kindsOf(readText(text, rule)))).toEqual([
        ['after-five', 'may-be-exact'],
        ['after-five'],
        [],
      ]);
      expect(posOf(readText(text, 'exact'))).toBe(PAST_SIX);
    },
  );

  test('is not offered as exactly five where it is a five', () =>
    expect(kindsOf(readText('h8a1i8a2j8a3k8a4l8a5'))).toEqual(['after-five']));
});

test.each([
  ['SGF', '(;PB[Ana]C[(;\\])];B[hh]) and (;B[aa];W[aa]) then (;PB[Bob];B[ig])'],
  ['PlayOK', '[Black "Ana"]\n1. h8 1-0\n[Black "?"]\n1. a1 a1 *\n[Black "Bob"] 1. i9 0-1'],
  ['.psq', ['8,8,0', '1,1,0\n1,1,0', '9,7,0'].map((moves) => `Piskvorky 15x15, 0:0, 0\n${moves}\n-1\n`).join('')],
  ['pos strings', 'h8\r\n\r\na1a1\ri9'],
  ['openings', '0,0\n1,1, 1,1\n1,-1'],
  ['links', 'https://a.example/#h8\nhttps://a.example/#a1a1\nhttps://a.example/?mvs=86'],
  ['C5', '{[C5];B(H,8)}\n{[C5];B(A,1);W(A,1)}{[C5];B(I,9)}'],
  ['XML', ['h8', 'a1 a1', 'i9'].map((moves) => `<game id="1"><move>${moves}</move></game>`).join('')],
])('each game of a file of %s is read by itself, and a bad one costs no other', (_, text) => {
  const file = openText(text);
  const reads = Array.from({ length: file.count }, (_, game) => file.read({ game }));
  expect(reads.map((read) => (read.ok ? posOf(read) : read.reason))).toEqual(['h8', 'occupied', 'i9']);
});

test('renju.net gives players, event and date by their ids, and a rule named Gomoku is exactly five with no notice', () => {
  const tables = '<rule id="8" name="Gomoku - Swap 2"/><tournament id="3" name="A > B" start="2024-05-01"/>';
  expect(readText(XML.replace('<game', `${tables}<game rule="8" tournament="3"`))).toMatchObject({
    tree: { names: { x: 'A&é' }, event: 'A > B', date: '2024-05-01', result: 'B+', start: { rule: 'exact' } },
    omissions: [],
  });
});

test.each(['https://www.playok.com/p/?g=gm+h8i9j10#2', 'https://renju-note.com/#g:H8I9J10,c:2'])(
  '%s opens at its second move',
  (link) => expect(readText(link).ply).toBe(2),
);

test('variations that begin alike are joined', () => {
  expect(makeSgf(readText('(;SZ[15](;B[hh];W[aa])(;B[hh];W[bb]))').tree)).toContain(';B[hh]\n(;W[aa])\n(;W[bb]))');
});

describe('a round trip', () => {
  const games = crowdedGames(fc.integer({ min: 7, max: 20 }));
  const name = fc.oneof(fc.constant('Jòj] 五\\'), fc.string({ unit: 'grapheme', minLength: 1 }));
  /** The first moves are set up, and the last has a comment, or a variation beside it. */
  const trees = fc
    .tuple(games, fc.nat(6), name, name, fc.constantFrom(...RULES))
    .map(([{ moves, size }, setUp, x, o, rule]) => {
      const line = moves.slice(setUp);
      const other = [...Array(size * size).keys()].find((point) => !moves.includes(point));
      const ending =
        line.length > 0
          ? [
              { point: line.at(-1), comment: o, labels: new Map([[other, `:${x}`]]), next: [] },
              { point: other, next: [] },
            ]
          : [];
      const next = line.slice(0, -1).reduceRight((rest, point) => [{ point, next: rest }], ending);
      return { start: positionAfter(moves.slice(0, setUp), size, rule), next, names: { x, o } };
    });

  test('through SGF loses nothing', () => {
    fc.assert(
      fc.property(trees, name, name, name, (game, event, date, result) => {
        const tree = { ...game, event, date, result, choices: ['two-more', 'o'], labels: new Map([[0, event]]) };
        expect(readBytes(Buffer.from(makeSgf(tree))).tree).toEqual(tree);
      }),
    );
  });

  test('through a link loses nothing of the main line', () => {
    fc.assert(
      fc.property(trees, (tree) => {
        const address = new URL(`https://senk.example/analysis#${makeUrl(tree)}`).href;
        expect(readText(address).tree).toEqual({ ...tree, next: lineOf(mainLine(tree.next)) });
      }),
    );
  });

  test('through .psq and PlayOK keeps the moves and the size', () => {
    fc.assert(
      fc.property(games, ({ moves, size }) => {
        const numbered = moves.map((point, ply) => `${ply % 2 ? '' : `${ply / 2 + 1}. `}${makePoint(point, size)}`);
        for (const text of [makePsq(moves, size), `[GameType "60,${size}"]\n${numbered.join(' ')} *`]) {
          const read = readText(text);
          expect(read.tree ?? read.reason).toEqual(
            moves.length > 0 || text.startsWith('Pisk') ? gameTreeOf(moves, size) : 'no-moves',
          );
        }
      }),
    );
  });

  test.each(['pos', 'psq', 'sgf'])('of a full board through %s', (format) => {
    const tree = gameTreeOf(fillingMoves(), 15);
    expect(readText(writeGame(tree, format).text).tree).toEqual(tree);
  });

  test('a file’s name is safe whatever the players are called', () => {
    expect(fileNameOf(gameTreeOf([], 15, { x: 'Jòj] 五', o: '../..' }), 'sgf')).toBe('senk-Jòj_五.sgf');
    fc.assert(
      fc.property(trees, (tree) => void expect(fileNameOf(tree, 'psq')).toMatch(/^senk[^\s"*/:<>?\\|.]*\.psq$/)),
    );
  });
});

test.each([
  ['#i9&x=h8&turn=o', { text: 'h8i9\n', losses: ['setup'] }],
  ['(;B[hh](;W[ig])(;W[aa]))', { text: 'h8i9\n', losses: ['variations'] }],
  ['h8&size=20', { text: 'h8\n', losses: ['size'] }],
  ['h8&rule=exact', { text: 'h8\n', losses: ['rule'] }],
  ['#&x=h8i9', undefined],
])('%s as a pos string is %j', (text, written) => expect(writeGame(readText(text).tree, 'pos')).toEqual(written));

test.each([PSQ, SGF, PLAYOK, SAV, REC, C5, XML, '0,0, 1,-1\n2,2', 'x?mvs=778695', 'x#h8i9&size=20&x=a1b2&o=c3&turn=o'])(
  'no damage to a file makes a reader throw, or pass an illegal game: %#',
  (text) => {
    const pieces = fc.oneof(
      fc.constantFrom(...'()[];\\"#&%,:-0 \n', 'AB[', ';W[', 'LB[aa:', '(;)', 'CA[gbk]', 'SZ[5]'),
      fc.string({ unit: 'binary', maxLength: 3 }),
    );
    const edits = fc.array(fc.tuple(fc.nat(text.length), fc.nat(4), pieces), { minLength: 1, maxLength: 5 });
    fc.assert(
      fc.property(edits, fc.constantFrom('utf8', 'latin1'), (changes, encoding) => {
        const damaged = changes.reduce((own, [at, cut, piece]) => own.slice(0, at) + piece + own.slice(at + cut), text);
        const read = readBytes(Buffer.from(damaged, encoding));
        if (!read.ok) return void expect(read.reason).toMatch(/^[a-z-]+$/);
        const again = readText(makeSgf(read.tree));
        expect([posOf(again), again.omissions.filter(({ kind }) => kind !== 'renju')]).toEqual([posOf(read), []]);
      }),
      { numRuns: 400 },
    );
  },
);
