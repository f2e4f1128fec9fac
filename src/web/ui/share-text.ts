/** Over plain HTTP, browsers have neither the Web Share nor the Clipboard API. */
function copyBySelecting(text: string): boolean {
  const focused = document.activeElement as HTMLElement | null;
  const field = Object.assign(document.createElement('textarea'), { value: text, className: 'visually-hidden' });
  focused?.after(field);
  field.select();
  const isCopied = document.execCommand('copy');
  field.remove();
  focused?.focus();
  return isCopied;
}

/** Shares a text, or copies it where the browser cannot. Resolves with whether it was copied. */
export async function shareText(text: string): Promise<boolean> {
  if (navigator.share)
    return navigator.share({ text }).then(
      () => false,
      () => false,
    );
  try {
    await navigator.clipboard.writeText(text);
    return true;
  } catch {
    return copyBySelecting(text);
  }
}
