import { serveJobs } from '../tools/worker-pool.ts';
import { playBatch } from './self-play.ts';

serveJobs(playBatch);
