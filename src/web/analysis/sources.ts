// The ways in which a game reaches the analysis board.

import { useLayoutEffect } from 'preact/hooks';
import { type GameFile, MAX_BYTES, openBytes, openText } from '../../notation/read.ts';

/** A file, and the encoding that the player chose for it. */
export interface ChosenFile {
  readonly file: File;
  readonly encoding?: string;
}

export type Source = ChosenFile | string;

export async function openSource(source: Source): Promise<GameFile> {
  if (typeof source === 'string') return openText(source);
  const head = source.file.slice(0, MAX_BYTES + 1);
  // A folder that is dropped looks like a file until it is read.
  const bytes = await head.arrayBuffer().catch(() => new ArrayBuffer(0));
  return openBytes(new Uint8Array(bytes), source.encoding || undefined);
}

/** Opens what is dropped or pasted anywhere on the page, but for text that goes into a field. */
export function useDropAndPaste(open: (source: Source) => void): void {
  useLayoutEffect(() => {
    const take = (event: Event, data: DataTransfer | null) => {
      const file = data?.files[0];
      if (!data || (!file && event.target instanceof Element && event.target.matches('textarea, input'))) return;
      event.preventDefault();
      open(file ? { file } : data.getData('text'));
    };
    const allow = (event: DragEvent) => event.preventDefault();
    const drop = (event: DragEvent) => take(event, event.dataTransfer);
    const paste = (event: ClipboardEvent) => take(event, event.clipboardData);
    addEventListener('dragover', allow);
    addEventListener('drop', drop);
    document.addEventListener('paste', paste);
    return () => {
      removeEventListener('dragover', allow);
      removeEventListener('drop', drop);
      document.removeEventListener('paste', paste);
    };
  });
}
