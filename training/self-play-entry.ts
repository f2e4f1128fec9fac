// The module that a WorkerPool runs for self-play.

export { playShard as default } from './self-play.ts';
