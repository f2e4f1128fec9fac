import type { TimeControl } from '../rules/clock.ts';

/** The time controls of quick pairing, which the other ways to play offer too. */
export const POOLS = {
  '1+0': { initialMs: 60_000, incrementMs: 0 },
  '3+2': { initialMs: 180_000, incrementMs: 2000 },
  '5+3': { initialMs: 300_000, incrementMs: 3000 },
  '10+5': { initialMs: 600_000, incrementMs: 5000 },
} as const satisfies Record<string, TimeControl>;

export type Pool = keyof typeof POOLS;
export const POOL_NAMES = Object.keys(POOLS) as Pool[];

/** Minutes, and seconds added a move. */
export const nameOfControl = ({ initialMs, incrementMs }: TimeControl): string =>
  `${Number((initialMs / 60_000).toFixed(2))}+${incrementMs / 1000}`;
