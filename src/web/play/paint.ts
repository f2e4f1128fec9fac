/** Runs `work` once the browser has painted what is now on the page. */
export function afterPaint(work: () => void): void {
  requestAnimationFrame(() => setTimeout(work));
}
