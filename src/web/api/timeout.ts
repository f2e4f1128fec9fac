// A network that stalls gives no error, so every wait for it has an end.

export const TIMEOUT_MS = 20_000;
/** A download may take any time, so long as some of it arrives this often. */
const STALL_MS = 10_000;

/** For work that cannot be aborted, such as an import. */
export const withTimeout = <Value>(work: Promise<Value>): Promise<Value> =>
  Promise.race([work, new Promise<never>((_, reject) => setTimeout(reject, TIMEOUT_MS, new Error('timed out')))]);

/** As `fetch`, but the body has arrived whole. */
export async function fetchWhole(url: string): Promise<Response> {
  const download = new AbortController();
  let timer: ReturnType<typeof setTimeout> | undefined;
  const expectMore = () => {
    clearTimeout(timer);
    timer = setTimeout(() => download.abort(), STALL_MS);
  };
  try {
    expectMore();
    const response = await fetch(url, { signal: download.signal });
    const reader = response.clone().body?.getReader();
    do expectMore();
    while (reader && !(await reader.read()).done);
    return response;
  } finally {
    clearTimeout(timer);
  }
}
