// A damaged row spoils only itself: it is logged, and left out of whatever lists it.

import type * as z from 'zod';
import { logFault } from '../reporting/log.ts';

export const logDamage = (kind: string, id = ''): void =>
  logFault(new Error(`a stored ${kind} is damaged ${id}`.trim()));

/** A filter for a list's items, since one that did not fit `schema` would fail the whole answer. */
export const isUndamaged =
  (schema: z.ZodType, kind: string) =>
  (item: unknown): boolean => {
    const { success } = schema.safeParse(item);
    if (!success) logDamage(kind);
    return success;
  };
