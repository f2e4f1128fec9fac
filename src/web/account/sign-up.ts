import type { Me } from '../../protocol/players.ts';
import { codeOf, request } from '../api/http.ts';
import { recall, remember } from '../ui/history-state.ts';

export type Entered = Me & { recoveryCode?: string };

/** The name of a sign-up from this page that may have made an account, though no answer said so. */
const UNANSWERED = 'unansweredSignUp';

/** Signs in to the account that such a sign-up made. Its recovery code was never seen, so it gets another. */
async function resume(values: Record<string, unknown>): Promise<Entered> {
  const player = await request<Me>('login', values);
  if (!player.recoveryCodeUnconfirmed) return player;
  return { ...player, ...(await request<{ recoveryCode: string }>('me/recovery-code', { password: values.password })) };
}

export async function signUp(values: Record<string, unknown>): Promise<Entered> {
  const isRetry = recall(UNANSWERED) === values.name;
  remember(UNANSWERED, values.name);
  const entered = await request<Entered>('signup', values).catch((error) => {
    const code = codeOf(error);
    if (isRetry && code === 'name-taken')
      return resume(values).catch((cause) => Promise.reject(codeOf(cause) === 'wrong-password' ? error : cause));
    if (!isRetry && code !== 'offline' && code !== 'unavailable') remember(UNANSWERED, undefined);
    throw error;
  });
  remember(UNANSWERED, undefined);
  return entered;
}
