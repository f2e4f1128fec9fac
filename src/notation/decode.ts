// From bytes to text, when the file does not say how or says it wrongly.

function strictly(bytes: Uint8Array, encoding: string): string | undefined {
  try {
    return new TextDecoder(encoding, { fatal: true }).decode(bytes);
  } catch {
    return undefined;
  }
}

/** By its byte-order mark, or by the zeros between its first letters. */
function utf16Of([a, b, c, d]: Uint8Array): string | undefined {
  if ((a === 0xff && b === 0xfe) || (a && b === 0 && !d)) return 'utf-16le';
  return (a === 0xfe && b === 0xff) || (a === 0 && b && !c) ? 'utf-16be' : undefined;
}

/** What the bytes may say, the likeliest first. */
export function readingsOf(bytes: Uint8Array): string[] {
  const utf16 = utf16Of(bytes);
  if (utf16) return [new TextDecoder(utf16).decode(bytes)];
  const utf8 = strictly(bytes, 'utf-8');
  if (utf8 !== undefined) return [utf8];
  const body = bytes[0] === 0xef && bytes[1] === 0xbb && bytes[2] === 0xbf ? bytes.subarray(3) : bytes;
  const latin = new TextDecoder('windows-1252').decode(body);
  const [, stated = ''] = /CA\s*\[\s*([\w-]{1,20})\s*\]/i.exec(latin) ?? [];
  // In GB2312 the bytes above ASCII come two by two, which Latin accents hardly ever all do.
  const isPaired = !/[^\0-\x7f]/.test(latin.replace(/[\xa1-\xfe]{2}/g, ''));
  // A Western label is what a program writes when it does not know.
  const isTrusted =
    !/^(utf|iso-?8859-?1$|latin|windows-1252|us-|ascii)/i.test(stated) && (isPaired || !/^gb2312$/i.test(stated));
  const guesses = [isTrusted && strictly(body, stated), isPaired && strictly(body, 'gb18030'), latin];
  return guesses.filter((guess) => typeof guess === 'string');
}
