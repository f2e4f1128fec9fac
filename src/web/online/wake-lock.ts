/** Keeps the screen on until the returned function is called. Old browsers, and any over plain HTTP, cannot. */
export function requestWakeLock(): () => void {
  let lock: Promise<WakeLockSentinel | undefined> | undefined;
  // The browser releases the lock whenever the page is hidden.
  const acquire = () => {
    if (!document.hidden) lock = navigator.wakeLock?.request('screen').catch(() => undefined);
  };
  acquire();
  document.addEventListener('visibilitychange', acquire);
  return () => {
    document.removeEventListener('visibilitychange', acquire);
    void lock?.then((held) => held?.release());
  };
}
