// A player that is a separate program, which speaks the Gomocup protocol.

import { setTimeout as sleep } from 'node:timers/promises';
import { Program } from '../../src/manager/program.ts';
import {
  MOVE_ANSWER,
  moveRequest,
  NO_LIMIT_MS,
  OK,
  pointsInAnswer,
  ruleInfo,
  START_TIMEOUT_MS,
} from '../../src/manager/requests.ts';
import { splitCommand } from './command.ts';
import type { MatchPlayer, PlayerConfig } from './player.ts';

/** The last count in a program's messages, such as `MESSAGE Depth 14 | Node 81K`. */
export function nodesIn(messages: readonly string[]): number | undefined {
  const [, digits, unit = ''] = [...messages.join('\n').matchAll(/\bnodes? (\d+)([KM]?)\b/gi)].at(-1) ?? [];
  return digits === undefined ? undefined : Number(digits) * 1000 ** ['', 'K', 'M'].indexOf(unit.toUpperCase());
}

export function subprocess({ command, moveMs, matchMs, nodes, threads, graceMs, pauseMs }: PlayerConfig): MatchPlayer {
  const program = new Program(splitCommand(command));
  let left = matchMs || NO_LIMIT_MS;
  return {
    async start({ size, rule }) {
      await program.ask([`START ${size}`], OK, START_TIMEOUT_MS);
      const limits = [`INFO timeout_turn ${moveMs}`, `INFO timeout_match ${matchMs}`, ruleInfo(rule)];
      if (nodes > 0) limits.push(`INFO max_node ${nodes}`);
      if (threads) limits.push(`INFO thread_num ${threads}`);
      program.send(limits);
    },
    async move(game, isFirst) {
      if (pauseMs > 0) await sleep(pauseMs);
      const began = performance.now();
      const lines = [`INFO time_left ${Math.floor(left)}`, ...moveRequest(game.moves, game.size, !isFirst)];
      const [text] = await program.ask(lines, MOVE_ANSWER, Math.min(moveMs, left) + graceMs);
      const ms = performance.now() - began;
      if (matchMs > 0) left -= ms;
      const [point = -1] = pointsInAnswer(text, game.size);
      return { point, text, ms, nodes: nodesIn(program.messages) };
    },
    end: () => program.end(),
  };
}
