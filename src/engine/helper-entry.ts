// A helper thread of `parallel.ts`, in Node.

import { parentPort, workerData } from 'node:worker_threads';
import { startHelping } from './parallel.ts';

parentPort?.on('message', await startHelping(workerData));
