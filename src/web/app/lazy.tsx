// The guides, the puzzles and the analysis are one download of their own, so that a first game does not wait for them.

import { signal } from '@preact/signals';
import { useEffect, useState } from 'preact/hooks';
import { withTimeout } from '../api/timeout.ts';
import { Waiting } from '../study/PendingPage.tsx';

type Study = typeof import('./study-pages.ts');

const study = signal<Study | undefined>(undefined);

export async function loadStudy(): Promise<Study> {
  study.value ??= await import('./study-pages.ts');
  return study.value;
}

export function studyPage(name: 'LearnPage' | 'PuzzlesPage' | 'AnalysisPage') {
  return function StudyPage() {
    const [hasFailed, setFailed] = useState(false);
    useEffect(() => void withTimeout(loadStudy()).catch(() => setFailed(true)), []);
    const Loaded = study.value?.[name];
    // A browser remembers a failed import for as long as the page lives, so a second try needs a new page.
    return Loaded ? <Loaded /> : <Waiting hasFailed={hasFailed} retry={() => location.reload()} />;
  };
}
