/** Asked every few hundred nodes. The engine has no clock of its own. */
export declare function shouldStop(): bool;
