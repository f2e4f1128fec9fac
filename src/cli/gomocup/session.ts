// The brain's side of the Gomocup protocol, with Yixin-Board's additions: a line in, at most one line out. A command that fails changes nothing.

import type { Question } from '../../engine/thread.ts';
import { columnOf, MAX_SIZE, MIN_SIZE, opponent, type Point, pointAt, rowOf, type Side } from '../../rules/board.ts';
import { fivesOn, type Position } from '../../rules/position.ts';
import { RULES, type Rule } from '../../rules/ruleset.ts';
import { type Limits, type MoveBudget, moveBudget } from './limits.ts';

export interface Brain {
  readonly version: string;
  readonly cores: number;
  think(position: Position, budget: MoveBudget, question: Question): Promise<readonly Point[]>;
  now(): number;
}

type Owner = 'own' | 'opponent';
type Stones = Map<Point, Owner>;

const LIMIT_KEYS: readonly (keyof Limits)[] = [
  'timeout_turn',
  'timeout_match',
  'time_left',
  'max_memory',
  'max_node',
  'max_depth',
  'rule',
  'thread_num',
];

class ProtocolError extends Error {}

const quote = (text: string): string => JSON.stringify(text.slice(0, 40));

export const isEnd = (line: string): boolean => line.trim().toUpperCase() === 'END';
export const isStop = (line: string): boolean => line.trim().toUpperCase() === 'YXSTOP';

/** The commands that are followed by a list of stones, and DONE. */
type ListCommand = 'BOARD' | 'YXBOARD' | 'SWAP2BOARD';

export class Session {
  readonly #brain: Brain;
  readonly #limits: Limits = {};
  #size: number | undefined;
  #stones: Stones = new Map();
  /** A list of stones, while it arrives. */
  #list: { readonly command: ListCommand; readonly lines: string[] } | undefined;
  /** The manager is an analysis window, which shows each iteration. */
  #isVerbose = false;
  /** Thinking time since the manager last said how much is left. */
  #spent = 0;

  constructor(brain: Brain) {
    this.#brain = brain;
  }

  async answer(line: string): Promise<string | undefined> {
    try {
      return await this.#dispatch(line.trim());
    } catch (error) {
      if (error instanceof ProtocolError) return `ERROR ${error.message}`;
      throw error;
    }
  }

  #dispatch(line: string): Promise<string> | string | undefined {
    if (line === '') return undefined;
    if (this.#list) return this.#readList(this.#list.command, this.#list.lines, line);
    const [word = '', ...words] = line.split(/\s+/);
    const argument = words.join(' ');
    const command = word.toUpperCase();
    this.#isVerbose ||= command.startsWith('YX');
    switch (command) {
      case 'START':
        return this.#start(argument);
      case 'RESTART':
        return this.#start(String(this.#requireSize()));
      case 'BEGIN':
        return this.#move(new Map(this.#stones));
      case 'TURN':
        return this.#move(this.#place(new Map(this.#stones), argument, 'opponent'));
      case 'BOARD':
      case 'YXBOARD':
      case 'SWAP2BOARD':
        this.#list = { command, lines: [] };
        return undefined;
      case 'YXNBEST':
        if (!/^0*[1-9]\d*$/.test(argument))
          throw new ProtocolError(`expected a number of moves, not ${quote(argument)}`);
        return this.#move(new Map(this.#stones), { type: 'best-moves', count: Number(argument) });
      case 'YXSHOWFORBID':
        return 'FORBID .';
      // A stop has done its work as it arrived. Yixin-Board sends the other two unasked, and expects no answer.
      case 'YXSTOP':
      case 'YXSHOWINFO':
      case 'YXHASHCLEAR':
        return undefined;
      case 'TAKEBACK':
        if (!this.#stones.delete(this.#point(argument))) throw new ProtocolError(`no stone stands on ${argument}`);
        return 'OK';
      case 'INFO':
        this.#readInfo(words);
        return undefined;
      case 'ABOUT':
        return `name="Senk", version="${this.#brain.version}"`;
      default:
        return `UNKNOWN command ${quote(word)}`;
    }
  }

  #requireSize(): number {
    if (this.#size === undefined) throw new ProtocolError('send START first');
    return this.#size;
  }

  #start(argument: string): string {
    const [, width = 0, height = width] = /^(\d+)(?: (\d+))?$/.exec(argument) ?? [];
    const size = Number(width);
    if (size !== Number(height)) throw new ProtocolError(`the board must be square, not ${quote(argument)}`);
    if (size < MIN_SIZE || size > MAX_SIZE) {
      throw new ProtocolError(`the size must be ${MIN_SIZE} to ${MAX_SIZE}, not ${quote(argument)}`);
    }
    this.#size = size;
    this.#stones = new Map();
    // Once time has been spent from it, `time_left` belongs to the previous game.
    if (this.#spent > 0) delete this.#limits.time_left;
    this.#spent = 0;
    return 'OK';
  }

  #readInfo([name = '', value = '']: string[]): void {
    const key = LIMIT_KEYS.find((known) => known === name.toLowerCase());
    if (!key || value === '' || !Number.isFinite(Number(value))) return;
    this.#limits[key] = Number(value);
    if (key === 'time_left') this.#spent = 0;
  }

  #point(text: string): Point {
    const size = this.#requireSize();
    const [, column, row] = /^(-?\d{1,9})\s*,\s*(-?\d{1,9})$/.exec(text) ?? [];
    if (!column) throw new ProtocolError(`expected a point as x,y, not ${quote(text)}`);
    const point = pointAt(Number(column), Number(row), size);
    if (point === undefined) throw new ProtocolError(`${column},${row} is off the ${size}x${size} board`);
    return point;
  }

  #place(stones: Stones, text: string, owner: Owner): Stones {
    const point = this.#point(text);
    if (stones.has(point)) throw new ProtocolError(`${text} is occupied`);
    return stones.set(point, owner);
  }

  #readList(command: ListCommand, lines: string[], line: string): Promise<string> | undefined {
    if (line.toUpperCase() !== 'DONE') {
      // One line more than the largest board holds is sure to contain an error, so the rest need not be kept.
      if (lines.length <= MAX_SIZE ** 2) lines.push(line);
      return undefined;
    }
    this.#list = undefined;
    if (command === 'SWAP2BOARD') return this.#swap2(lines);
    const stones: Stones = new Map();
    for (const stone of lines) {
      const [, point, who] = /^(.*),\s*([12])$/.exec(stone) ?? [];
      if (!point) throw new ProtocolError(`expected a stone as x,y,1 or x,y,2, not ${quote(stone)}`);
      this.#place(stones, point.trim(), who === '1' ? 'own' : 'opponent');
    }
    if (command === 'BOARD') return this.#move(stones);
    this.#stones = stones;
    return undefined;
  }

  /** The order of the stones gives their sides. Some managers name an owner too, which is passed over. */
  async #swap2(lines: readonly string[]): Promise<string> {
    if (![0, 3, 5].includes(lines.length))
      throw new ProtocolError(`SWAP2BOARD takes 0, 3 or 5 stones, not ${lines.length}`);
    const stones: Stones = new Map();
    for (const [ply, line] of lines.entries())
      this.#place(stones, line.replace(/^([^,]*,[^,]*?)\s*,\s*[12]$/, '$1'), ply % 2 === 0 ? 'opponent' : 'own');
    const answer = await this.#move(stones, { type: stones.size === 0 ? 'open' : 'move-or-swap' });
    if (answer) return answer;
    this.#stones = new Map([...stones].map(([point, owner]) => [point, owner === 'own' ? 'opponent' : 'own']));
    return 'SWAP';
  }

  async #move(stones: Stones, question: Question = { type: 'move', isVerbose: this.#isVerbose }): Promise<string> {
    const size = this.#requireSize();
    const { rule: code = 0 } = this.#limits;
    const rule = RULES[code];
    if (!rule)
      throw new ProtocolError(`rule ${code} is not supported: Senk plays rule 0, free-style, and rule 1, exactly five`);
    const position = positionOf(stones, size, rule);
    if (fivesOn(position).length > 0) throw new ProtocolError('the game is over: there is five in a row');
    if (stones.size === size * size) throw new ProtocolError('the game is over: the board is full');
    const began = this.#brain.now();
    const budget = moveBudget(this.#limits, this.#spent, this.#brain.cores);
    const points = await this.#brain.think(position, budget, question);
    this.#spent += this.#brain.now() - began;
    for (const [index, point] of points.entries()) stones.set(point, index % 2 === 0 ? 'own' : 'opponent');
    this.#stones = stones;
    return points.map((point) => `${columnOf(point, size)},${rowOf(point, size)}`).join(' ');
  }
}

/** The protocol has no colours. Whoever moves on an even count of stones is X, as in a game. */
function positionOf(stones: Stones, size: number, rule: Rule): Position {
  const turn: Side = stones.size % 2 === 0 ? 'x' : 'o';
  const marks = Array.from({ length: size * size }, (_, point) => {
    const owner = stones.get(point);
    return owner && (owner === 'own' ? turn : opponent(turn));
  });
  return { size, marks, turn, rule };
}
