import { serveJobs } from '../worker-pool.ts';
import { playPair } from './runner.ts';

serveJobs(playPair);
