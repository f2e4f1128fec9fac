// The module that a WorkerPool runs for self-play.

export { playBatch as default } from './self-play.ts';
