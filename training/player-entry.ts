import { serveJobs } from '../bench/crew.ts';
import { playBatch } from './self-play.ts';

serveJobs(playBatch);
