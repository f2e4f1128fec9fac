// The guides, the puzzles and the analysis are a lazily loaded chunk, so that a first game does not wait for them.

import { signal } from '@preact/signals';
import { useEffect, useState } from 'preact/hooks';
import { withTimeout } from '../api/timeout.ts';
import { PendingPage } from '../study/PendingPage.tsx';

type StudyPages = typeof import('./study-pages.ts');

const pages = signal<StudyPages | undefined>(undefined);

export async function loadStudyPages(): Promise<StudyPages> {
  pages.value ??= await import('./study-pages.ts');
  return pages.value;
}

export function lazyPage(name: 'LearnPage' | 'PuzzlesPage' | 'AnalysisPage') {
  return function StudyPage() {
    const [hasFailed, setFailed] = useState(false);
    useEffect(() => void withTimeout(loadStudyPages()).catch(() => setFailed(true)), []);
    const Component = pages.value?.[name];
    // A browser caches a failed import for as long as the page lives, so a retry needs a reload.
    return Component ? <Component /> : <PendingPage hasFailed={hasFailed} retry={() => location.reload()} />;
  };
}
