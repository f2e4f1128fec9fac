// Some chunks are loaded apart from the rest, so that a first game waits for none of them.

import { signal } from '@preact/signals';
import type { FunctionComponent } from 'preact';
import { useEffect, useState } from 'preact/hooks';
import { withTimeout } from '../api/timeout.ts';
import { applyUpdate } from '../offline/register.ts';
import { PendingPage } from '../study/PendingPage.tsx';

function lazyChunk<Chunk>(importChunk: () => Promise<Chunk>) {
  const chunk = signal<Chunk | undefined>(undefined);
  async function load(): Promise<Chunk> {
    chunk.value ??= await importChunk();
    return chunk.value;
  }
  const page = (pick: (loaded: Chunk) => FunctionComponent) =>
    function LazyPage() {
      const [hasFailed, setFailed] = useState(false);
      useEffect(() => void withTimeout(load()).catch(() => setFailed(true)), []);
      const Component = chunk.value && pick(chunk.value);
      // A browser caches a failed import for as long as the page lives, so a retry needs a reload. The server may
      // also have dropped this version's chunk, and then a newer version is waiting.
      return Component ? <Component /> : <PendingPage hasFailed={hasFailed} retry={applyUpdate} />;
    };
  return { chunk, load, page };
}

/** The guides and the puzzles. */
export const study = lazyChunk(() => import('./study-pages.ts'));

export const analysis = lazyChunk(async () => {
  const chunk = await import('./analysis-page.ts');
  await chunk.loadAnalysisMessages();
  return chunk;
});

/** All that needs the server. */
export const online = lazyChunk(() => import('./online-pages.ts'));
