/** Asked every few hundred nodes. The engine has no clock of its own. */
export declare function shouldStop(): bool;

/** Asked after each whole pass of the search, with the best point so far. */
export declare function shouldDeepen(point: i32): bool;
