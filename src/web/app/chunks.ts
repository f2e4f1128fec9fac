// Some chunks are loaded apart from the rest, so that a first game waits for none of them.

import { lazyChunk } from './lazy-chunk.tsx';

/** The guides and the puzzles. */
export const study = lazyChunk(() => import('./study-pages.ts'));

export const analysis = lazyChunk(async () => {
  const chunk = await import('./analysis-page.ts');
  await chunk.loadAnalysisMessages();
  return chunk;
});

/** All that needs the server. */
export const online = lazyChunk(() => (IS_SINGLE_FILE ? Promise.reject() : import('./online-pages.ts')));
