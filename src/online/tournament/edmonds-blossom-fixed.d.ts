declare module 'edmonds-blossom-fixed' {
  /** Returns each vertex's mate, or -1. With `maxCardinality`, it is the heaviest of the largest matchings. */
  export default function blossom(
    edges: [from: number, to: number, weight: number][],
    maxCardinality: boolean,
  ): number[];
}
