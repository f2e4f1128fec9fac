// A player that is a compiled engine, run in this process. It starts at once, and its parameters can be set.

import { readFile } from 'node:fs/promises';
import { UsageError } from '../../src/arguments/arguments.ts';
import { createEngine, type Engine } from '../../src/engine/engine.ts';
import { LEVELS } from '../../src/engine/levels.ts';
import { createTimeManager, MAXIMUM_SHARE, OPTIMUM_SHARE } from '../../src/engine/time-manager.ts';
import { positionIn } from '../../src/rules/position.ts';
import type { MatchPlayer, PlayerConfig } from './player.ts';

/** Idle engines, kept for reuse because a new instance starts with unoptimised code. */
const idle = new Map<string, Engine[]>();

function readSettings(words: readonly string[]) {
  const {
    network,
    level: name,
    ...rest
  }: Record<string, string> = Object.fromEntries(words.map((word) => word.split(/=(.*)/)));
  const level = LEVELS.find((known) => known === name);
  if (name !== level) throw new UsageError(`the levels are ${LEVELS.join(', ')}`);
  const numbers = Object.entries(rest).map(([setting, value]): [string, number] => {
    if (!/^-?\d+$/.test(value)) throw new UsageError(`${setting} needs a whole number, as in ${setting}=10`);
    return [setting, Number(value)];
  });
  const { share, ...parameters } = Object.fromEntries(numbers);
  return { network, level, share, parameters };
}

export async function inProcess(
  config: PlayerConfig,
  file: string,
  words: string[],
  seed: bigint,
): Promise<MatchPlayer> {
  const { moveMs, matchMs, nodes } = config;
  const { network, level, share, parameters } = readSettings(words);
  // Engines that share a key are given the same parameters anew, so none keeps a value from an earlier game.
  const key = JSON.stringify([file, network, Object.keys(parameters)]);
  const load = async () =>
    createEngine(await WebAssembly.compile(await readFile(file)), network ? await readFile(network) : undefined);
  const engine = idle.get(key)?.pop() ?? (await load());
  engine.tune(parameters);

  // Clearing a large table would take much of a short move.
  const isShort = (nodes > 0 && nodes <= 50_000) || Math.min(moveMs, matchMs * OPTIMUM_SHARE || moveMs) <= 50;
  const limits = { seed, tableMegabytes: isShort ? 2 : 16, maxNodes: nodes || Infinity };
  let left = matchMs || Infinity;
  return {
    start: async () => {},
    async move(game, isFirst) {
      const began = performance.now();
      const allowed = Math.min(moveMs, share ? left / share : left * MAXIMUM_SHARE);
      const shouldStop = () => performance.now() - began >= allowed;
      const shouldDeepen = share ? undefined : createTimeManager(left * OPTIMUM_SHARE, () => performance.now());
      const position = positionIn(game);
      const result = level
        ? engine.play(position, level, { seed })
        : engine.search(position, { ...limits, shouldStop, shouldDeepen, keepTable: !isFirst });
      const ms = performance.now() - began;
      left -= ms;
      return { point: result.point, text: String(result.point), ms, nodes: result.nodes };
    },
    end: async () => void idle.set(key, [...(idle.get(key) ?? []), engine]),
  };
}
