import { serveJobs } from '../../tools/worker-pool.ts';
import { playPair } from './referee.ts';

serveJobs(playPair);
