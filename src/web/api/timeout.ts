// A network that stalls gives no error, so every wait for it has a timeout.

export const TIMEOUT_MS = 20_000;
/** A download may take any time, so long as some of it arrives this often. */
const STALL_MS = 10_000;

/** For work that cannot be aborted, such as an import. */
export const withTimeout = <Value>(work: Promise<Value>): Promise<Value> =>
  Promise.race([work, new Promise<never>((_, reject) => setTimeout(reject, TIMEOUT_MS, new Error('timed out')))]);

/** As `fetch`, but it resolves once the whole body has arrived, and aborts if the download stalls. */
export async function fetchWithStallTimeout(url: string): Promise<Response> {
  const controller = new AbortController();
  let timer: ReturnType<typeof setTimeout> | undefined;
  const resetTimer = () => {
    clearTimeout(timer);
    timer = setTimeout(() => controller.abort(), STALL_MS);
  };
  try {
    resetTimer();
    const response = await fetch(url, { signal: controller.signal });
    const reader = response.clone().body?.getReader();
    do resetTimer();
    while (reader && !(await reader.read()).done);
    return response;
  } finally {
    clearTimeout(timer);
  }
}
