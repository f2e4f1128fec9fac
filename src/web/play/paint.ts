/** Runs `work` once the browser has painted what is now on the page. A hidden tab paints nothing, and does not wait. */
export function afterPaint(work: () => void): void {
  if (document.hidden) work();
  else requestAnimationFrame(() => setTimeout(work));
}
