import { parentPort } from 'node:worker_threads';
import { loadEngine } from '../engine/installed.ts';
import { answer, type Request } from './engine-tasks.ts';

const engine = loadEngine();
parentPort?.on('message', (request: Request) => answer(engine, request, (reply) => parentPort?.postMessage(reply)));
