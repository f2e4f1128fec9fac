// A contestant that is a compiled engine, run in this process: it starts at once, and its settings can be changed.

import { readFile } from 'node:fs/promises';
import { UsageError } from '../../src/arguments/arguments.ts';
import { createEngine, type Engine } from '../../src/engine/engine.ts';
import { LEVELS } from '../../src/engine/levels.ts';
import { GREATEST_SHARE, pacer, USUAL_SHARE } from '../../src/engine/pace.ts';
import { positionAfter } from '../../src/rules/position.ts';
import type { Contestant, Entrant } from './player.ts';

/** Engines that no game is using. A new one would start with unoptimised code. */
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

export async function insider(entrant: Entrant, file: string, words: string[], seed: bigint): Promise<Contestant> {
  const { moveMs, matchMs, nodes } = entrant;
  const { network, level, share, parameters } = readSettings(words);
  // Engines that share a key are given the same parameters anew, so none keeps a value from an earlier game.
  const key = JSON.stringify([file, network, Object.keys(parameters)]);
  const load = async () =>
    createEngine(await WebAssembly.compile(await readFile(file)), network ? await readFile(network) : undefined);
  const engine = idle.get(key)?.pop() ?? (await load());
  engine.tune(parameters);

  // Clearing a large table would take much of a short move.
  const isShort = (nodes > 0 && nodes <= 50_000) || Math.min(moveMs, matchMs * USUAL_SHARE || moveMs) <= 50;
  const limits = { seed, tableMegabytes: isShort ? 2 : 16, maxNodes: nodes || Infinity };
  let left = matchMs || Infinity;
  return {
    start: async () => {},
    async move({ moves, size }, isFirst) {
      const began = performance.now();
      const allowed = Math.min(moveMs, share ? left / share : left * GREATEST_SHARE);
      const shouldStop = () => performance.now() - began >= allowed;
      const shouldDeepen = share ? undefined : pacer(left * USUAL_SHARE, () => performance.now());
      const position = positionAfter(moves, size);
      const thought = level
        ? engine.play(position, level, { seed })
        : engine.search(position, { ...limits, shouldStop, shouldDeepen, remember: !isFirst });
      const ms = performance.now() - began;
      left -= ms;
      return { point: thought.point, text: String(thought.point), ms, nodes: thought.nodes };
    },
    end: async () => void idle.set(key, [...(idle.get(key) ?? []), engine]),
  };
}
