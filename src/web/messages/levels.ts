import type { Level } from '../../engine/levels.ts';
import { messages } from './language.ts';

/** The name that a level has besides its character's, such as Easy. Most have none. */
export const titleOf = (level: Level): string | undefined =>
  (messages().levels as Partial<Record<Level, string>>)[level];
