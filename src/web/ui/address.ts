// The address of the page on the screen. The single file keeps it after the `#` of its own.

export const currentAddress = (): Pick<URL, 'pathname' | 'search' | 'hash'> =>
  IS_SINGLE_FILE ? new URL(location.hash.slice(1).replace(/^\/*/, '/'), 'https://senk.invalid') : location;

/** For the browser's history. */
export const hrefOf = (address: string): string => (IS_SINGLE_FILE ? `#${address}` : address);

/** An address for someone else to open. The single file has none. */
export const sharedLink = (path: string): string => (IS_SINGLE_FILE ? '' : location.origin + path);
