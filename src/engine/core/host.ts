/** Polled every few hundred nodes. The engine has no clock of its own. */
export declare function shouldStop(): bool;

/** Called after each completed iteration of the search, with the best point so far. */
export declare function shouldDeepen(point: i32): bool;
