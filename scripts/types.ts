import { typeCheck } from './type-check.ts';

await Promise.all(['.', 'src/web', 'src/web/offline/worker'].map(typeCheck));
