// The thread that pairs one Swiss round, which for a large field would hold up every game.

import { parentPort, workerData } from 'node:worker_threads';
import { pairSwiss } from '../../online/tournament/swiss.ts';

parentPort?.postMessage(pairSwiss(workerData));
