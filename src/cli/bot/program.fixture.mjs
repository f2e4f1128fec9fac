// A Gomocup program that plays the first free point, knows neither exactly five nor Swap2, and misbehaves to order.
// Its argument is a file of faults, a word a line. It takes one off for each move. What it is sent goes to `FILE.log`.

import { appendFileSync, readFileSync, writeFileSync } from 'node:fs';
import { createInterface } from 'node:readline';

const [file] = process.argv.slice(2);
const taken = new Set();
appendFileSync(`${file}.log`, `token ${process.env.SENK_TOKEN}\n`);

function move() {
  const [fault, ...rest] = readFileSync(file, 'utf8').split('\n');
  writeFileSync(file, rest.join('\n'));
  if (fault === 'crash') process.exit(1);
  if (fault === 'hang') for (;;);
  let point = 0;
  while (taken.has(`${point % 15},${Math.floor(point / 15)}`)) point++;
  const text = fault === 'illegal' ? '7,99' : `${point % 15},${Math.floor(point / 15)}`;
  taken.add(text);
  console.log(`MESSAGE thinking\n${text}`);
}

for await (const line of createInterface({ input: process.stdin })) {
  appendFileSync(`${file}.log`, `${line}\n`);
  const [point] = /\d+,\d+/.exec(line) ?? [];
  if (point) taken.add(point);
  if (line === 'END') process.exit();
  else if (line.startsWith('START')) console.log('OK');
  else if (line === 'SWAP2BOARD') console.log('UNKNOWN command');
  else if (/^(BEGIN|TURN|DONE)/.test(line)) move();
}
