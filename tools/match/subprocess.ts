// A player that is a separate program, which speaks the Gomocup protocol.

import { setTimeout as sleep } from 'node:timers/promises';
import { columnOf, type Point, pointAt, rowOf, sideAt } from '../../src/rules/board.ts';
import { type Game, sideToMove } from '../../src/rules/game.ts';
import { RULES } from '../../src/rules/ruleset.ts';
import type { MatchPlayer, PlayerConfig } from './player.ts';
import { Program } from './program.ts';

const START_TIMEOUT_MS = 20_000;

/** The opening goes as a BOARD, in the order of play since some programs rely on it; each later move as a TURN. */
function request(game: Game, isFirst: boolean): string[] {
  const text = (point: Point) => `${columnOf(point, game.size)},${rowOf(point, game.size)}`;
  const last = game.moves[game.moves.length - 1];
  if (last === undefined) return ['BEGIN'];
  if (!isFirst) return [`TURN ${text(last)}`];
  const stones = game.moves.map((point, ply) => `${text(point)},${sideAt(ply) === sideToMove(game) ? 1 : 2}`);
  return ['BOARD', ...stones, 'DONE'];
}

/** The last count in a program's messages, such as `MESSAGE Depth 14 | Node 81K`. */
export function nodesIn(messages: readonly string[]): number | undefined {
  const [, digits, unit = ''] = [...messages.join('\n').matchAll(/\bnodes? (\d+)([KM]?)\b/gi)].at(-1) ?? [];
  return digits === undefined ? undefined : Number(digits) * 1000 ** ['', 'K', 'M'].indexOf(unit.toUpperCase());
}

export function subprocess({ command, moveMs, matchMs, nodes, graceMs, pauseMs }: PlayerConfig): MatchPlayer {
  const program = new Program(command);
  let left = matchMs || 2 ** 31 - 1;
  return {
    async start({ size, rule }) {
      await program.ask([`START ${size}`], /^OK$/i, START_TIMEOUT_MS);
      const limits = [`timeout_turn ${moveMs}`, `timeout_match ${matchMs}`, `rule ${RULES.indexOf(rule)}`];
      program.send([...limits, ...(nodes > 0 ? [`max_node ${nodes}`] : [])].map((limit) => `INFO ${limit}`));
    },
    async move(game, isFirst) {
      if (pauseMs > 0) await sleep(pauseMs);
      const began = performance.now();
      const lines = [`INFO time_left ${Math.floor(left)}`, ...request(game, isFirst)];
      const [text, column, row] = await program.ask(lines, /^(-?\d+)\s*,\s*(-?\d+)$/, Math.min(moveMs, left) + graceMs);
      const ms = performance.now() - began;
      if (matchMs > 0) left -= ms;
      const point = pointAt(Number(column), Number(row), game.size) ?? -1;
      return { point, text, ms, nodes: nodesIn(program.messages) };
    },
    end: () => program.end(),
  };
}
