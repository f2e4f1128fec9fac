import { useQuery } from '../api/hooks.ts';

/** The address to give to phones. A teacher's laptop knows the site as `localhost`, which on a phone is the phone. */
export function useSharedOrigin(): { origin: string; isUnreachable: boolean } {
  const isLocal = /^(localhost|127\.0\.0\.1|\[::1\])$/.test(location.hostname);
  const { value } = useQuery<{ origins: string[] }>(isLocal ? 'addresses' : undefined);
  return { origin: value?.origins[0] ?? location.origin, isUnreachable: value?.origins.length === 0 };
}
