// The words of tournaments and classes, which are downloaded with them.

import { lazyMessages } from './language.ts';

export const { load: loadSchoolMessages, messages: schoolMessages } = lazyMessages({
  ht: async () => (await import('./ht/school.ts')).school,
  fr: async () => (await import('./fr/school.ts')).school,
  en: async () => (await import('./en/school.ts')).school,
});
