import { useLocation, useRoute } from 'preact-iso';
import { PAGES } from '../../protocol/pages.ts';
import { computerSeats } from '../computer/seats.ts';
import { friendSeats } from '../friend/seats.ts';
import { words } from '../messages/language.ts';
import { useReviewCommand } from '../play/review.ts';
import { describeOutcome } from '../play/status.ts';
import { Table } from '../play/Table.tsx';
import { Missing } from '../shell/Page.tsx';
import { archive, pointsFor } from './archive.ts';

export function ReplayPage() {
  const t = words();
  const { params } = useRoute();
  const { route } = useLocation();
  const reviewOf = useReviewCommand();
  const played = archive.value.find(({ id }) => id === params.id);
  if (!played?.game.outcome) return <Missing title={t.history.missing} />;
  return (
    <Table
      title={t.history.replay}
      game={played.game}
      seats={played.kind === 'friend' ? friendSeats(played) : computerSeats(played, pointsFor(played))}
      panel={{
        headline: describeOutcome(played.game.outcome),
        detail: t.date(new Date(played.endedAt)),
        commands: [reviewOf(played.game), { label: t.history.title, icon: 'history', run: () => route(PAGES.history) }],
      }}
    />
  );
}
