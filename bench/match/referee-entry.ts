import { serveJobs } from '../crew.ts';
import { playPair } from './referee.ts';

serveJobs(playPair);
