// What there is to say of the file or the link that was last read, and the other ways to read it.

import { useEffect, useRef } from 'preact/hooks';
import type { ReadResult } from '../../notation/game-tree.ts';
import { analysisMessages } from '../messages/analysis.ts';
import { describeFault, describeOmission } from './descriptions.ts';

export function ReadReport({ read, onReadExact }: { read: ReadResult; onReadExact(): void }) {
  const t = analysisMessages().files;
  const box = useRef<HTMLDivElement>(null);
  const omissions = read.omissions.map(describeOmission).filter(Boolean);
  const text = (read.ok ? omissions : [describeFault(read), ...omissions, t.kept]).join(' ');
  useEffect(() => box.current?.scrollIntoView({ block: 'nearest' }), [read]);
  if (!text) return null;
  return (
    <div class="stack" ref={box}>
      <p class={read.ok ? 'error warning' : 'error'} role="alert">
        {text}
      </p>
      {read.omissions.some(({ kind }) => kind === 'may-be-exact') && (
        <button type="button" class="button primary" onClick={onReadExact}>
          {t.readExact}
        </button>
      )}
    </div>
  );
}
