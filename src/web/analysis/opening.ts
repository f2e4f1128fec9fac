// The ways in which a game reaches the analysis board.

import { useLayoutEffect } from 'preact/hooks';
import { MOST_BYTES, readBytes, readText } from '../../notation/read.ts';
import { type Read, refuse } from '../../notation/record.ts';

export async function readFile(file: File): Promise<Read> {
  if (file.size > MOST_BYTES) return refuse({ reason: 'too-large' });
  // A folder that is dropped looks like a file until it is read.
  const bytes = await file.arrayBuffer().catch(() => new ArrayBuffer(0));
  return readBytes(new Uint8Array(bytes));
}

/** Opens what is dropped or pasted anywhere on the page, but for text that goes into a field. */
export function useDropAndPaste(open: (read: Read) => void): void {
  useLayoutEffect(() => {
    const take = (event: Event, data: DataTransfer | null) => {
      const file = data?.files[0];
      if (!data || (!file && event.target instanceof Element && event.target.matches('textarea, input'))) return;
      event.preventDefault();
      if (file) void readFile(file).then(open);
      else open(readText(data.getData('text')));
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
