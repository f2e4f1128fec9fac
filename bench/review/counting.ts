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
    analyse: (...question) => counted(engine.analyse(...question)),
    prove: (...question) => counted(engine.prove(...question)),
  });
  return [value, nodes];
}
