import { signal } from '@preact/signals';
import type { FunctionComponent } from 'preact';
import { useEffect, useState } from 'preact/hooks';
import { withTimeout } from '../api/timeout.ts';
import { applyUpdate } from '../offline/register.ts';
import { PendingPage } from '../study/PendingPage.tsx';

/** A chunk of code that is downloaded when one of its pages is first shown. */
export function lazyChunk<Chunk>(importChunk: () => Promise<Chunk>) {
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
