import { mkdir, readFile, writeFile } from 'node:fs/promises';
import { dirname, join } from 'node:path';
import { type Plugin, runnerImport } from 'vite';
import { LANGUAGES, type Language } from '../src/protocol/languages.ts';
import { fileOfLesson, LESSONS, type Lesson } from '../src/protocol/pages.ts';
import { WEB_OUT } from './web-config.ts';

interface Renderer {
  prerender(shell: string, lesson: Lesson, language: Language, json: string): string;
}

/** The bundle has already gathered the style sheets. */
const withoutStyles: Plugin = {
  name: 'without-styles',
  enforce: 'pre',
  resolveId: (id) => (id.endsWith('.css') ? '\0no-style' : null),
  load: (id) => (id === '\0no-style' ? '' : null),
};

/** Writes each lesson in each language as a whole page. It follows the bundle, whose HTML it fills in. */
export async function prerenderLessons(): Promise<void> {
  const { module } = await runnerImport<Renderer>('./src/web/learn/prerender.tsx', {
    logLevel: 'warn',
    plugins: [withoutStyles],
  });
  const shell = await readFile(join(WEB_OUT, 'index.html'), 'utf8');
  for (const language of LANGUAGES) {
    const json = await readFile(`src/web/learn/text/${language}.json`, 'utf8');
    for (const lesson of LESSONS) {
      const path = join(WEB_OUT, fileOfLesson(lesson, language));
      await mkdir(dirname(path), { recursive: true });
      await writeFile(path, module.prerender(shell, lesson, language, json));
    }
  }
}
