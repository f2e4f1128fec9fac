import type { Engine } from '../../src/engine/engine.ts';

/** What `work` returns, and the nodes that its analyses and proofs took. */
export function countNodes<Value>(engine: Engine, work: (engine: Engine) => Value): [Value, number] {
  let nodes = 0;
  const counted = <Result extends { nodes: number } | undefined>(result: Result) => {
    nodes += result?.nodes ?? 0;
    return result;
  };
  const value = work({
    ...engine,
    analyse: (...args) => counted(engine.analyse(...args)),
    prove: (...args) => counted(engine.prove(...args)),
  });
  return [value, nodes];
}
