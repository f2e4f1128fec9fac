/** Polled every few hundred nodes. The engine has no clock of its own. */
export declare function shouldStop(): bool;

/** Called after each completed iteration of the search, with the best point so far. */
export declare function shouldDeepen(point: i32): bool;

/** The words of the transposition table that threads share. Each thread's own memory is private. */
export declare function readShared(at: usize): u64;
export declare function writeShared(at: usize, word: u64): void;
