import type { Person } from '../../protocol/game.ts';
import { useMutation } from '../api/hooks.ts';
import { request } from '../api/http.ts';
import { messages } from '../messages/language.ts';
import { ErrorMessage } from '../ui/ErrorMessage.tsx';
import { nameOf } from './names.ts';

interface Props {
  player: Pick<Person, 'id' | 'name'>;
  isBlocked: boolean;
  onChange(): void;
}

export function BlockButton({ player, isBlocked, onChange }: Props) {
  const t = messages().opponents;
  const mutation = useMutation();
  const toggle = () => request('me/blocks', { playerId: player.id, blocked: !isBlocked }).then(onChange);
  const label = isBlocked ? t.unblock : t.block;
  return (
    <>
      <button
        type="button"
        class="button"
        aria-label={`${label} ${nameOf(player)}`}
        onClick={() => mutation.run(toggle)}
      >
        {label}
      </button>
      <ErrorMessage failure={mutation.failure} />
    </>
  );
}
