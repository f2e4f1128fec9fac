// The brain's side of the Gomocup protocol: a line in, at most one line out. A command that fails changes nothing.

import { columnOf, MAX_SIZE, MIN_SIZE, opponent, type Point, pointAt, rowOf, type Side } from '../../rules/board.ts';
import { winningMarks } from '../../rules/outcome.ts';
import type { Position } from '../../rules/position.ts';
import { type Limits, type MoveBudget, moveBudget } from './limits.ts';

export interface Brain {
  readonly version: string;
  think(position: Position, budget: MoveBudget): Promise<Point>;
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
  'rule',
];

class ProtocolError extends Error {}

const quote = (text: string): string => JSON.stringify(text.slice(0, 40));

export const isEnd = (line: string): boolean => line.trim().toUpperCase() === 'END';

export class Session {
  readonly #brain: Brain;
  readonly #limits: Limits = {};
  #size: number | undefined;
  #stones: Stones = new Map();
  /** The lines between BOARD and DONE, while they arrive. */
  #boardLines: string[] | undefined;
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
    if (this.#boardLines) return this.#readBoard(this.#boardLines, line);
    const [word = '', ...words] = line.split(/\s+/);
    const argument = words.join(' ');
    switch (word.toUpperCase()) {
      case 'START':
        return this.#start(argument);
      case 'RESTART':
        return this.#start(String(this.#requireSize()));
      case 'BEGIN':
        return this.#move(new Map(this.#stones));
      case 'TURN':
        return this.#move(this.#place(new Map(this.#stones), argument, 'opponent'));
      case 'BOARD':
        this.#boardLines = [];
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
    const size = /^\d+$/.test(argument) ? Number(argument) : 0;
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

  #readBoard(lines: string[], line: string): Promise<string> | undefined {
    if (line.toUpperCase() !== 'DONE') {
      // One line more than the largest board holds is sure to contain an error, so the rest need not be kept.
      if (lines.length <= MAX_SIZE ** 2) lines.push(line);
      return undefined;
    }
    this.#boardLines = undefined;
    const stones: Stones = new Map();
    for (const stone of lines) {
      const [, point, who] = /^(.*),\s*([12])$/.exec(stone) ?? [];
      if (!point) throw new ProtocolError(`expected a stone as x,y,1 or x,y,2, not ${quote(stone)}`);
      this.#place(stones, point.trim(), who === '1' ? 'own' : 'opponent');
    }
    return this.#move(stones);
  }

  async #move(stones: Stones): Promise<string> {
    const size = this.#requireSize();
    const { rule = 0 } = this.#limits;
    if (rule !== 0) throw new ProtocolError(`rule ${rule} is not supported: Senk plays free-style, rule 0`);
    const position = positionOf(stones, size);
    if ([...stones.keys()].some((point) => winningMarks(position.marks, point, size).length > 0)) {
      throw new ProtocolError('the game is over: there is five in a row');
    }
    if (stones.size === size * size) throw new ProtocolError('the game is over: the board is full');
    const began = this.#brain.now();
    const point = await this.#brain.think(position, moveBudget(this.#limits, this.#spent));
    this.#spent += this.#brain.now() - began;
    this.#stones = stones.set(point, 'own');
    return `${columnOf(point, size)},${rowOf(point, size)}`;
  }
}

/** The protocol has no colours. Whoever moves on an even count of stones is X, as in a game. */
function positionOf(stones: Stones, size: number): Position {
  const turn: Side = stones.size % 2 === 0 ? 'x' : 'o';
  const marks = Array.from({ length: size * size }, (_, point) => {
    const owner = stones.get(point);
    return owner && (owner === 'own' ? turn : opponent(turn));
  });
  return { size, marks, turn };
}
