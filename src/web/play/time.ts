/** Below this, a clock shows tenths and turns red. */
export const LOW_TIME_MS = 10_000;

/** Rounds up, so that zero shows only when the time is gone. */
export function formatTime(ms: number): string {
  const tenths = Math.ceil(ms / 100);
  if (tenths < LOW_TIME_MS / 100) return `0:0${(tenths / 10).toFixed(1)}`;
  const seconds = Math.ceil(ms / 1000);
  return `${Math.floor(seconds / 60)}:${String(seconds % 60).padStart(2, '0')}`;
}
