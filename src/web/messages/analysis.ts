// The words of the analysis board, which are downloaded with it.

import { lazyMessages } from './language.ts';

export const { load: loadAnalysisMessages, messages: analysisMessages } = lazyMessages({
  ht: async () => (await import('./ht/analysis.ts')).analysis,
  fr: async () => (await import('./fr/analysis.ts')).analysis,
  en: async () => (await import('./en/analysis.ts')).analysis,
});
