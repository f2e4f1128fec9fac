// The module that a WorkerPool runs for a match.

export { playPair as default } from './runner.ts';
