// Peak memory of `senk convert` on the worst files of 5 MB that we can make. It fails above the limit.
// An argument picks the files by a part of their name.

import { spawnSync } from 'node:child_process';
import { MAX_BYTES } from '../src/notation/read.ts';
import { MAX_NODES, VALUES_PER_NODE } from '../src/notation/sgf-syntax.ts';

const MAX_MB = 300;
const REPORT = 'data:text/javascript,process.on("exit",()=>console.error(process.resourceUsage().maxRSS))';

const filled = (head: string, piece: string, tail = '') =>
  head + piece.repeat(Math.floor((MAX_BYTES - Buffer.byteLength(head + tail)) / Buffer.byteLength(piece))) + tail;

const at = (point: number) => String.fromCharCode(97 + (point % 20), 97 + Math.floor(point / 20));

/** Legal variations of `length` moves, with `extra` on each move, up to the limit on nodes. */
function library(length: number, extra: string): string {
  const lines: string[] = [];
  for (let line = 0; (line + 1) * (length + 2) < MAX_NODES; line++) {
    // Three moves in the top rows tell the lines apart. The rest lie below in at most four rows, and make no five.
    const opening = [line % 60, 60 + (Math.floor(line / 60) % 60), 120 + Math.floor(line / 3600)];
    const moves = [...opening, ...Array.from({ length: length - 1 }, (_, ply) => 200 + 2 * ply)];
    lines.push(`(${moves.map((point, ply) => `;${'BW'[ply % 2]}[${at(point)}]${extra}`).join('')})`);
  }
  return `(;SZ[20]${lines.join('')})`;
}

const lib = (nodes: string) => Buffer.from(`\xffRenLib\xff\x03\x04${'\xff'.repeat(10)}${nodes}`, 'latin1');

const FILES: Record<string, () => string | Buffer> = {
  'empty nodes': () => filled('(', ';', ')'),
  'empty variations': () => filled('(;', '(;)', ')'),
  'nodes up to the limit, full of properties': () => `(${`;${'AA[a value]'.repeat(4)}`.repeat(MAX_NODES)})`,
  'variations up to the limit, with comments': () => `(;B[hh]${'(;W[aa]C[a]LB[bb:c]N[dd])'.repeat(MAX_NODES - 1)})`,
  'a library of short lines, annotated': () => library(1, 'C[a comment here]LB[aa:bb][bb:cc][cc:dd]'),
  'a library of long lines, annotated': () => library(38, 'C[五 is a comment]LB[aa:bb][bb:cc][cc:dd]'),
  properties: () => filled('(;B[hh]', 'AA[]', ')'),
  values: () => filled('(;B[hh]A', '[]', ')'),
  labels: () => filled('(;B[hh]LB', '[aa:a text]', ')'),
  'set-up marks': () => `(;AB${'[aa]'.repeat(VALUES_PER_NODE * MAX_NODES)})`,
  escapes: () => filled('(;B[hh]C[五', '\\]', '])'),
  'line ends': () => filled('(;B[hh]C[五', '\r', '])'),
  'lost brackets': () =>
    Buffer.from(filled('(;B[hh]', 'C[~').slice(0, 3.9e6).concat(')').replaceAll('~', '\xff'), 'latin1'),
  'a wrong encoding': () => Buffer.from(filled('(;B[hh]C[', '~]', '])').replaceAll('~', '\xff'), 'latin1'),
  zeros: () => filled('(;B[hh]C[五', 'a\0', '])'),
  'SGF games': () => filled('', '(;B[hh])'),
  'PlayOK games': () => filled('', '[A "b"]1. h8 *'),
  'PlayOK words': () => filled('[A "b"]', 'a '),
  'lines of a .psq': () => filled('Piskvorky 15x15\n', '1\n'),
  'lines of pos strings': () => filled('', 'h8\n'),
  'lines of openings': () => filled('', '0,0\n'),
  'XML players': () => filled('<game id="1"><move>h8</move></game>', '<rule a>'),
  'XML with no end to a tag': () => filled('<game id="1"><move>h8</move></game>', '<player "'),
  'C5 games': () => filled('', '{[C5]}'),
  'a RenLib library, annotated': () => lib(`\x78\xc9\0\x01${'a'.repeat(37)}\0label\0`.repeat(MAX_NODES)),
  'RenLib passes': () => lib('\0'.repeat(MAX_BYTES - 20)),
  'moves of a pos string': () => filled('', 'h8'),
  'fields of a link': () => filled('#h8', '&a'),
  'fields of the longest link': () => `#h8${'&a'.repeat(1e6)}`,
  'a name of the longest link': () => `#h8&xname=${'+'.repeat(2e6)}`,
};

for (const [name, make] of Object.entries(FILES)) {
  if (!name.includes(process.argv[2] ?? '')) continue;
  const args = ['--import', REPORT, 'dist/cli/senk.js', 'convert', '-', '--to', 'sgf'];
  const { status, stderr } = spawnSync(process.execPath, args, { input: make(), encoding: 'utf8', maxBuffer: 2 ** 26 });
  const [kilobytes, message = 'read'] = stderr.trim().split('\n').reverse();
  const megabytes = Math.round((Number(kilobytes) * 1024) / 1e6);
  console.log(`${String(megabytes).padStart(4)} MB  ${name}: ${message.slice(0, 80)}`);
  if (!(megabytes < MAX_MB) || (status !== 0 && status !== 2)) process.exitCode = 1;
}
