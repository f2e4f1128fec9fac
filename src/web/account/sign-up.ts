import type { Me } from '../../protocol/players.ts';
import { failureOf, request } from '../api/http.ts';
import { getHistoryState, setHistoryState } from '../ui/history-state.ts';

export type AuthResponse = Me & { recoveryCode?: string };

/** The history-state key for the name in a sign-up that got no response, and so may have made an account. */
const UNANSWERED = 'unansweredSignUp';

/** Signs in to the account that such a sign-up made. Its recovery code was never seen, so it gets another. */
async function resume(values: Record<string, unknown>): Promise<AuthResponse> {
  const player = await request<Me>('login', values);
  if (!player.recoveryCodeUnconfirmed) return player;
  return { ...player, ...(await request<{ recoveryCode: string }>('me/recovery-code', { password: values.password })) };
}

export async function signUp(values: Record<string, unknown>): Promise<AuthResponse> {
  const isRetry = getHistoryState(UNANSWERED) === values.name;
  setHistoryState(UNANSWERED, values.name);
  const response = await request<AuthResponse>('signup', values).catch((error) => {
    const code = failureOf(error);
    if (isRetry && code === 'name-taken')
      return resume(values).catch((cause) => Promise.reject(failureOf(cause) === 'wrong-password' ? error : cause));
    if (!isRetry && code !== 'offline' && code !== 'unavailable') setHistoryState(UNANSWERED, undefined);
    throw error;
  });
  setHistoryState(UNANSWERED, undefined);
  return response;
}
